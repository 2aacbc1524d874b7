-- A segmentation fault in a release build: an fts5vocab table goes on reading the pending terms of
-- its FTS5 table while the same statement adds to them.
-- needs-build: address
CREATE TABLE t(a);
INSERT INTO t VALUES (1), (1), (1), (1), (1), (1);
CREATE VIRTUAL TABLE f USING fts5(a, b);
INSERT INTO f VALUES (1, 1);
CREATE VIRTUAL TABLE terms USING fts5vocab(f, instance);
INSERT INTO f SELECT 0, 1 FROM t CROSS JOIN terms;
