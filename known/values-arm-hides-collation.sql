-- A compound compares as = does, so the one arm that has a collation gives it (lang_select.html). A
-- VALUES of several rows gives BINARY instead.
CREATE TABLE t(a COLLATE NOCASE);
-- expect: 1
SELECT count(*) FROM (VALUES ('x'), ('X') UNION SELECT a FROM t);
