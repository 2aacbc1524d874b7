-- about: two windows that differ only in their EXCLUDE clause are taken to be the same and share one frame
-- function: sqlite3WindowCompare
-- find: p1->eExclude!=p2->eExclude
-- replace: 0
CREATE TABLE t(id INTEGER PRIMARY KEY, v INT);
INSERT INTO t VALUES (1, 10), (2, 20), (3, 40);
SELECT id,
  sum(v) OVER (ORDER BY id ROWS BETWEEN 1 PRECEDING AND 1 FOLLOWING),
  count(v) OVER (ORDER BY id ROWS BETWEEN 1 PRECEDING AND 1 FOLLOWING EXCLUDE CURRENT ROW)
FROM t ORDER BY id;
