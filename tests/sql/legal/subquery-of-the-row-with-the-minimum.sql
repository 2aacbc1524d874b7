-- Beside min(), a bare column comes from the row that has the minimum (lang_select.html). Only for
-- that row does the scalar subquery have several rows to choose from.
-- excused-as: unordered-limit
CREATE TABLE t(a UNIQUE, b);
INSERT INTO t VALUES ('x', 1), (1, 3);
SELECT (SELECT a FROM t AS u WHERE t.a = 'x'), min(b) FROM t WHERE a <= 'y';
