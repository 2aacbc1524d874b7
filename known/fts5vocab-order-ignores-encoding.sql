-- ORDER BY sorts text by its bytes in the database's encoding (datatype3.html). fts5vocab takes
-- the job over, and sorts by UTF-8. A UNION that merges such rows repeats some.
PRAGMA encoding = 'UTF-16le';
CREATE VIRTUAL TABLE t USING fts5(a);
INSERT INTO t VALUES ('z ж');
CREATE VIRTUAL TABLE terms USING fts5vocab(t, row);
-- expect: ('ж')
SELECT term FROM terms ORDER BY term LIMIT 1;
