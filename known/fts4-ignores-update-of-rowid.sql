-- rowid and docid are two names of one column (fts3.html). An UPDATE of the first does nothing.
CREATE VIRTUAL TABLE t USING fts4(a);
INSERT INTO t VALUES ('x');
UPDATE t SET rowid = 7;
-- expect: 7
SELECT docid FROM t;
