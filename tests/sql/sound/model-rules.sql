-- Each rule of the model, on values at its edges. The model must agree with SQLite on all of it.
CREATE TABLE v(x);
INSERT INTO v VALUES (NULL), (0), (1), (-2), (3), (64), (-2.5), (2.0), (9007199254740993),
  (9007199254740992.0), (9223372036854775807), (-9223372036854775808), (1e300), (''), (' 7 '),
  ('1e2x'), ('-3.5'), ('1.0'), ('9223372036854775808'), ('abc'), ('ABC '), (x'31');
SELECT a.x + b.x, a.x - b.x, a.x * b.x, a.x / b.x, a.x % b.x FROM v AS a, v AS b;
SELECT a.x & b.x, a.x | b.x, a.x << b.x, a.x >> b.x, a.x || b.x FROM v AS a, v AS b;
SELECT a.x < b.x, a.x <= b.x, a.x > b.x, a.x >= b.x, a.x = b.x, a.x <> b.x, a.x IS b.x,
  a.x IS NOT b.x, a.x AND b.x, a.x OR b.x, nullif(a.x, b.x) FROM v AS a, v AS b;
SELECT -x, +x, ~x, NOT x, x ISNULL, x NOTNULL, x IS TRUE, x IS NOT FALSE, typeof(x), sign(x) FROM v;
SELECT CAST(x AS INTEGER), CAST(x AS REAL), CAST(x AS NUMERIC), CAST(x AS TEXT), CAST(x AS BLOB),
  hex(x), length(x), lower(x), upper(x), unicode(x), trim(x), ltrim(x), rtrim(x, ' C') FROM v;
SELECT abs(x), min(x, 1.5), max(x, 'a'), coalesce(x, 5), iif(x, 1, 2), likely(x) FROM v
WHERE x IS NOT -9223372036854775808;
SELECT x BETWEEN 0 AND 3, x NOT IN (1, 'abc', NULL), x IN (), x IN (SELECT x FROM v WHERE x > 0),
  CASE x WHEN 1 THEN 'one' WHEN NULL THEN 'null' ELSE 'other' END, CASE WHEN x THEN 1 END FROM v;

CREATE TABLE typed(i INTEGER, r REAL, t TEXT, b BLOB, n TEXT COLLATE NOCASE, s TEXT COLLATE RTRIM);
INSERT INTO typed SELECT x, x, x, x, x, x FROM v;
SELECT i = x, r < x, t = x, b = x, t < 3, i > '1', +t = 1, t IN (1, 3), 1 IN (t), i = t, n = 'Abc',
  'ABC' = s, n = s, s = n, n = 'ABC' COLLATE BINARY FROM typed, v;
SELECT (a.i, a.t) < (b.i, b.n), (a.i, a.t) = (b.i, '1'), (a.i, 1) IS (b.i, 1),
  (a.i, 1) IN (SELECT b.t, NULL) FROM typed AS a, typed AS b;

CREATE TABLE n(k);
INSERT INTO n VALUES (-5), (-3), (-1), (0), (1), (2), (4), (9);
SELECT substr('añb€c', a.k, b.k), substr(x'01020304', a.k, b.k), substr('añb', a.k) FROM n AS a, n AS b;
CREATE TABLE word(w);
INSERT INTO word VALUES (''), ('a'), ('A_c'), ('abc'), ('añc'), ('a%'), ('_'), ('%c'), ('a!_c'),
  ('a?c'), ('*'), ('[a-b]*'), ('[^]a]*'), ('aaa');
SELECT a.w LIKE b.w, a.w NOT LIKE b.w ESCAPE '!', a.w GLOB b.w, like(a.w, b.w), instr(a.w, b.w),
  replace(a.w, b.w, '-'), trim(a.w, b.w) FROM word AS a, word AS b;

CREATE TABLE g(id INTEGER PRIMARY KEY, p, o, y);
INSERT INTO g(p, o, y) VALUES (1, 1, 10), (1, 3, NULL), (1, 3, 5), (1, 4, 5), (2, NULL, 7),
  (2, 8, 1), (2, 'z', 2), (NULL, 2, 3);
SELECT p, count(*), count(y), count(DISTINCT y), sum(y), sum(y + 0.5), total(y), avg(y), min(o),
  sum(y) FILTER (WHERE o > 1), group_concat(y, o ORDER BY id DESC),
  json_group_array(y ORDER BY id) FROM g GROUP BY p HAVING count(*) > 0;
SELECT id, max(y) FROM g;
SELECT count(*), sum(y), total(y), min(y), json_group_array(y), p FROM g WHERE 0;
SELECT (SELECT sum(g.y + k) FROM n), (SELECT k FROM n WHERE k > g.y ORDER BY k), EXISTS (SELECT 1 FROM n WHERE k = y) FROM g;
SELECT (SELECT max(g.y)) FROM g;
SELECT row_number() OVER w, ntile(3) OVER w, lag(y) OVER w, lead(y, 2, -1) OVER w,
  first_value(y) OVER w, last_value(y) OVER w, nth_value(y, 2) OVER w
FROM g WINDOW w AS (PARTITION BY p ORDER BY id DESC);
SELECT id, rank() OVER w, dense_rank() OVER w, percent_rank() OVER w, cume_dist() OVER w,
  sum(y) OVER w FROM g WINDOW w AS (ORDER BY o NULLS LAST);
SELECT id, sum(id) OVER (ORDER BY o DESC RANGE BETWEEN 2 PRECEDING AND 1 PRECEDING),
  sum(id) OVER (ORDER BY o RANGE BETWEEN 1 PRECEDING AND 1 FOLLOWING EXCLUDE TIES),
  sum(id) OVER (ORDER BY o GROUPS BETWEEN CURRENT ROW AND 1 FOLLOWING EXCLUDE GROUP),
  sum(id) OVER (ORDER BY id ROWS BETWEEN 1 FOLLOWING AND UNBOUNDED FOLLOWING),
  sum(id) OVER (ORDER BY id ROWS BETWEEN 2 PRECEDING AND CURRENT ROW EXCLUDE CURRENT ROW) FROM g;

SELECT * FROM g LEFT JOIN n ON k = y;
SELECT * FROM g RIGHT JOIN n ON k = y;
SELECT * FROM g FULL JOIN (n JOIN word ON k = length(w)) ON k = y;
SELECT * FROM g JOIN g AS h USING (p, y);
SELECT g.id, k, w FROM g JOIN n ON k = length(w), word;
SELECT DISTINCT p, y FROM g ORDER BY p DESC NULLS FIRST, y LIMIT 4 OFFSET 1;
SELECT y FROM g UNION SELECT k FROM n EXCEPT SELECT 9 INTERSECT SELECT x FROM v UNION ALL SELECT 1;
WITH RECURSIVE up(a) AS (SELECT 1 UNION SELECT (a * 3) % 7 FROM up) SELECT a FROM up;
WITH RECURSIVE down(a) AS (SELECT 1 UNION ALL SELECT 2 * a FROM down UNION ALL SELECT 2 * a + 1 FROM down
  ORDER BY 1 DESC LIMIT 5 OFFSET 1) SELECT a FROM down;
SELECT json_array(json_array(k), k), date('2020-01-31', k || ' days'), round(k / 3.0, 2) FROM n;

-- fts5.html
CREATE VIRTUAL TABLE notes USING fts5(head, body, tag UNINDEXED, prefix=2);
INSERT INTO notes VALUES ('Red fox', 'a quick red hen runs far', 'hen'), ('hen house', 'fox at dusk', 'red');
SELECT rowid FROM notes WHERE notes MATCH 'red';
SELECT rowid FROM notes WHERE notes MATCH 'ho* OR (body : fox NOT dusk)';
SELECT rowid FROM notes WHERE notes MATCH '- head : "red hen"';
SELECT rowid FROM notes WHERE head MATCH '^fox';
SELECT rowid FROM notes WHERE notes MATCH 'NEAR(quick runs, 2)';
SELECT rowid FROM notes WHERE notes MATCH 'NEAR(quick far, 2)';
SELECT highlight(notes, 1, '[', ']') FROM notes WHERE notes MATCH 'red + hen OR dusk';
