-- WHERE keeps each row for which it is true (lang_select.html). Two GLOBs under an OR become one
-- range of text, which leaves out the blobs that each matches.
CREATE TABLE t(b);
INSERT INTO t VALUES (x'61');
CREATE INDEX i ON t(b);
ANALYZE;
INSERT INTO sqlite_stat1 VALUES ('t', NULL, '2');
ANALYZE sqlite_master;
-- expect: 1
SELECT count(*) FROM t WHERE b GLOB 'a' OR b GLOB 'a';
