-- NULL takes the rowid 1. If the row with 1 comes after it and before any text, FAIL keeps what was
-- written. In any other order, the text aborts the statement.
-- excused-as: write-order
CREATE TABLE t(a INTEGER PRIMARY KEY);
CREATE TABLE u(a, b);
INSERT INTO u VALUES (1, 0), (1, 1), (1, 2), (1, NULL), (1, 'a'), (1, 'a');
CREATE INDEX i ON u(b);
INSERT OR FAIL INTO t SELECT b FROM u;
