-- The column list of a view over VALUES is ignored.
-- engine: turso
CREATE VIEW v0(a, b, c) AS VALUES (1, 1, 1);
-- expect: 1, 1, 1
SELECT * FROM v0 WHERE c;
