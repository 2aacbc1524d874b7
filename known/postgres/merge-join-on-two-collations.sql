-- A merge join on one pair of columns under two collations loses a match.
-- engine: postgres
CREATE COLLATION loose (provider = icu, locale = '@colStrength=secondary', deterministic = false);
CREATE TABLE t(c text) PARTITION BY RANGE (c);
CREATE TABLE p PARTITION OF t DEFAULT;
INSERT INTO t VALUES ('A');
CREATE TABLE u(a text, b text) PARTITION BY RANGE (b);
CREATE TABLE q PARTITION OF u DEFAULT;
INSERT INTO u VALUES ('a', '1'), ('A', '1');
-- expect: 'A', 'A'
SELECT * FROM t LEFT JOIN LATERAL (SELECT a FROM u WHERE a = c) AS s ON c = a COLLATE loose;
