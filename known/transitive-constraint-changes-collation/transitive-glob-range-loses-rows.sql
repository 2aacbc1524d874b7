-- WHERE keeps each row for which it is true (lang_select.html). The BINARY range of a GLOB is
-- carried across an equality under NOCASE, and misses the row in the other letter case.
-- min-version: 3.28.0
CREATE TABLE t(a COLLATE NOCASE);
INSERT INTO t VALUES ('c'), ('C');
CREATE INDEX i ON t(a COLLATE BINARY);
-- expect: ('C', 'c'), ('C', 'C')
SELECT * FROM t, t AS u ON u.a = t.a WHERE t.a GLOB 'C';
