-- about: a lateral reference output by a pulled-up subquery gets no placeholder, so the outer join does not null it
-- file: src/backend/optimizer/prep/prepjointree.c
-- find: !bms_is_member(((Var *) newnode)->varno, rcon->relids)
-- replace: false
-- engine: postgres
CREATE TABLE t(a int);
INSERT INTO t VALUES (1);
-- expect: 0
SELECT count(s.x) FROM t LEFT JOIN LATERAL (SELECT t.a AS x, u.a AS y FROM t u) s ON s.y > t.a;
