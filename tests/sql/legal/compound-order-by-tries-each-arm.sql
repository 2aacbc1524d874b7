-- A term of a compound's ORDER BY means the first result that it matches, arm by arm
-- (lang_select.html).
-- excused-as: nothing
CREATE TABLE t(a UNIQUE, b);
INSERT INTO t VALUES (0, 5);
-- The name is ambiguous in the first arm, so the second decides.
-- expect: (0, 5), (1, 0)
SELECT 1, u.a FROM t AS u, t UNION ALL SELECT * FROM t ORDER BY a;
-- It matches in the first arm under another spelling.
-- expect: (5, 1), (1, 5)
SELECT b, t.a + 1 FROM t UNION ALL SELECT a + 1, b FROM t ORDER BY a + 1;
-- expect: (0, 0), (9, -1)
SELECT a, t.a FROM t UNION ALL SELECT 9, -1 ORDER BY t.a;
-- expect: (0, 5, 0), (-1, -1, 9)
SELECT *, b - b FROM t UNION ALL SELECT -1, -1, 9 ORDER BY b - b;
-- expect: (1, 2), (3, 1)
SELECT count(*) FILTER (WHERE t.b), 2 FROM t
UNION ALL SELECT 3, count(*) FILTER (WHERE b) FROM t ORDER BY count(*) FILTER (WHERE b);
