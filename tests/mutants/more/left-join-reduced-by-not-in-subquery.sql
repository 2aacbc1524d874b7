-- about: NOT IN with a subquery is taken to reject a NULL row, which turns a LEFT JOIN into an inner join although the subquery may be empty
-- function: impliesNotNullRow
-- find: ExprUseXList(pExpr) &&
-- replace: ExprUseXSelect(pExpr) ||
CREATE TABLE a(x INT);
CREATE TABLE b(y INT);
CREATE TABLE c(z INT);
INSERT INTO a VALUES (1), (2);
INSERT INTO b VALUES (1);
SELECT x, y FROM a LEFT JOIN b ON x = y WHERE y NOT IN (SELECT z FROM c) ORDER BY x;
