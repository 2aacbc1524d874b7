-- about: an UPDATE runs in one pass although its WHERE clause has a subquery, which then sees rows that are already changed
-- function: sqlite3Update
-- find: !ExprHasProperty(pWhere, EP_Subquery)
-- replace: 1
CREATE TABLE t(id INTEGER PRIMARY KEY, v INT);
INSERT INTO t VALUES (1, 5), (2, 5), (3, 5), (4, 5);
UPDATE t SET v = 0 WHERE (SELECT p.v FROM t AS p WHERE p.id = t.id - 1) = 5;
SELECT id, v FROM t ORDER BY id;
