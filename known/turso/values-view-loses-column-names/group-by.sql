-- A form of values-view-loses-column-names.sql.
-- engine: turso
CREATE VIEW v0(a, b, c) AS VALUES (1, 1, 1);
-- expect: 1, 1, 1
SELECT * FROM v0 GROUP BY b;
