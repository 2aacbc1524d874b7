-- A form of analyze-makes-no-table.sql.
-- engine: turso
ANALYZE;
INSERT INTO sqlite_stat1 DEFAULT VALUES;
