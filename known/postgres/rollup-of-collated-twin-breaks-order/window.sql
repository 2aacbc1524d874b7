-- A window over a column that is a key both plain and with COLLATE ends in "wrong varnullingrels".
-- engine: postgres
CREATE TABLE t(a text COLLATE "C");
INSERT INTO t VALUES ('a');
-- expect: 1
SELECT count(*) FILTER (WHERE a = 'a') OVER () FROM t GROUP BY a COLLATE "C", CUBE(a) LIMIT 1;
