-- Beside an INTEGER column, a term is compared as a number (datatype3.html). fts5vocab's search
-- loses it.
CREATE VIRTUAL TABLE t USING fts5(a);
INSERT INTO t VALUES ('1');
CREATE VIRTUAL TABLE terms USING fts5vocab(t, row);
-- expect: '1'
SELECT term FROM terms WHERE term IN (SELECT rowid FROM t);
