-- Each of the two tables needs a plain copy of its own.
ATTACH '' AS aux;
CREATE TABLE t(a UNIQUE);
CREATE TABLE aux.t(a UNIQUE);
INSERT INTO main.t VALUES (1);
INSERT INTO aux.t VALUES (2), (3);
SELECT a FROM main.t;
-- expect: 1, 2
-- expect: 1, 3
SELECT x.a, y.a FROM main.t AS x, aux.t AS y ORDER BY 2;
