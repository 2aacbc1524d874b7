-- VALUES (b) is SELECT b (lang_select.html), so it has a column b, which USING finds first.
-- excused-as: nothing
CREATE TABLE t(b);
INSERT INTO t VALUES (NULL);
CREATE TABLE u(b);
INSERT INTO u VALUES (1);
-- expect: NULL
SELECT (SELECT 1 FROM (VALUES (b)), u, u AS v USING (b)) FROM t;
-- expect: NULL
SELECT (SELECT 1 FROM (VALUES (likely(t.b) COLLATE NOCASE, b)), u, u AS v USING (b)) FROM t;
-- expect: 2
SELECT (SELECT b + 1 FROM (VALUES (u.b), (7)) WHERE b < 7) FROM u;
