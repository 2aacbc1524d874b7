-- about: merging two equivalence classes forgets that the second held a constant
-- file: src/backend/optimizer/path/equivclass.c
-- find: ec1->ec_has_const |= ec2->ec_has_const;
-- replace:
-- engine: postgres
CREATE TABLE t(a int, b int, c int);
INSERT INTO t VALUES (1, 1, 1), (2, 2, 2);
-- expect: 1
SELECT count(*) FROM t WHERE a = b AND c = 1 AND b = c;
