-- A merge join that mixes collations ends in "mergejoin input data is out of order".
-- engine: postgres
CREATE COLLATION loose (provider = icu, locale = '@colStrength=secondary', deterministic = false);
CREATE TABLE t(a text);
INSERT INTO t VALUES ('b'), ('B');
CREATE TABLE u(a text COLLATE loose);
INSERT INTO u VALUES ('b');
-- expect: 1
SELECT 1 FROM u JOIN t USING (a) WHERE t.a COLLATE "C" = a;
