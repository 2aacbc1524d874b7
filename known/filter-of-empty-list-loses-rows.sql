-- An empty list is an empty set, as is an empty subquery (lang_expr.html), with which this gives
-- two rows. IN () is folded away with u.a, so max() becomes an aggregate of the outer query.
-- min-version: 3.30.0
CREATE TABLE t(a);
INSERT INTO t VALUES (1), (2);
-- expect: (NULL), (NULL)
SELECT (SELECT max(t.a) FILTER (WHERE u.a IN ()) FROM t AS u) FROM t;
-- Under COLLATE, the aggregate itself is folded away.
-- expect: 0
SELECT count(*) COLLATE RTRIM IN () FROM t;
