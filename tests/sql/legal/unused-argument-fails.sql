-- An argument or a subquery may be evaluated, and fail, though no row needs its value.
-- excused-as: unchecked
CREATE TABLE t(a);
INSERT INTO t VALUES (x'62');
CREATE TABLE empty(a UNIQUE);
SELECT lead(json_group_array(a)) OVER () FROM t;
DELETE FROM empty WHERE a IN (SELECT json_group_array(a) FROM t);
SELECT count(*) FROM empty WHERE a = 'x' AND json(a);
