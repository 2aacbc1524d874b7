-- A subquery need not compute all that it holds, so a max() there chooses no row for a bare column.
-- excused-as: bare-column
CREATE TABLE t(a, b);
INSERT INTO t VALUES (0, 'low'), (1, 'high');
SELECT EXISTS (SELECT max(a)), b, count(*) OVER () FROM t;
SELECT b, (SELECT count(*) FILTER (WHERE EXISTS (SELECT max(a)))) FROM t;
SELECT (SELECT 1 ORDER BY max(a) LIMIT 1 OFFSET 1), b, count(*) OVER () FROM t;
