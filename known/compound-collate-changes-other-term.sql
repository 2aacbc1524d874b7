-- A later term of ORDER BY only breaks ties (lang_select.html). With a COLLATE in one, a compound's
-- other terms no longer take the collation of a later arm.
CREATE TABLE t(a COLLATE NOCASE);
INSERT INTO t VALUES ('a'), ('B');
-- expect: ('B', 1), ('a', 1), (1, 1)
SELECT 1, 1 UNION SELECT a, 1 FROM t ORDER BY 1 DESC, 2;
-- expect: ('B', 1), ('a', 1), (1, 1)
SELECT 1, 1 UNION SELECT a, 1 FROM t ORDER BY 1 DESC, 2 COLLATE BINARY;
