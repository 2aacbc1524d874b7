-- A table-valued function that stands alone in FROM has its own rows for each row of the target.
CREATE TABLE t(list, item);
INSERT INTO t VALUES ('[1]', 0), ('[2, 3]', 0), ('[]', 0);
UPDATE t SET item = value FROM json_each(list) WHERE key = 0;
UPDATE t SET item = item + 10 * value FROM json_each((SELECT list)) WHERE key = 1;
-- expect: (1), (32), (0)
SELECT item FROM t ORDER BY rowid;
