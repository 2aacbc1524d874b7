-- A CASE that is folded to one arm loses the collation that another arm gave it, so DISTINCT keeps both 'a' and 'A'.
-- engine: postgres
CREATE COLLATION loose (provider = icu, locale = 'und-u-ks-level2', deterministic = false);
CREATE TABLE t(a text COLLATE loose, b text);
INSERT INTO t(b) VALUES ('a'), ('A');
-- expect: 2
SELECT count(*) FROM (SELECT DISTINCT CASE WHEN FALSE THEN a ELSE b END AS c FROM t) AS s, t WHERE s.c >= t.b;
