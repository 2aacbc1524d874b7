-- ANALYZE of an empty database does not create sqlite_stat1.
-- engine: turso
ANALYZE;
UPDATE sqlite_stat1 SET stat = 1;
