-- about: the second use of a view in a join reuses the rows stored for the first, although a WHERE term was pushed into that one
-- release: 3.41.1
-- function: isSelfJoinView
-- find: pItem->pSelect->selFlags & SF_PushDown
-- replace: 0
CREATE TABLE o(n INT);
CREATE TABLE t(k INT);
CREATE VIEW v AS SELECT DISTINCT k FROM t;
INSERT INTO o VALUES (0);
INSERT INTO t VALUES (1), (2), (2), (3);
SELECT p.k, q.k FROM o CROSS JOIN v AS p CROSS JOIN v AS q WHERE p.k = 1 ORDER BY 2;
