-- A form of values-view-loses-column-names.sql.
-- engine: turso
CREATE TABLE t0(a);
CREATE VIEW v0(a) AS VALUES (1);
UPDATE t0 SET a = 1 FROM v0 WHERE v0.a;
