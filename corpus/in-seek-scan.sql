-- IN on a later column of an index steps ahead where that beats a seek (opcode.html, SeekScan).
-- min-version: 3.40.0
CREATE TABLE cell(sheet INT, x INT, y INT, value TEXT);
CREATE INDEX cell_at ON cell(sheet, x, y);
INSERT INTO cell VALUES (1, 1, 1, 'a'), (1, 2, 2, 'b'), (1, 4, 1, 'c'), (1, 4, 3, 'd'), (2, 1, 1, 'e');
ANALYZE;
UPDATE sqlite_stat1 SET stat = '1000 10 3 1';
ANALYZE sqlite_master;
-- expect-plan: cell_at (sheet=? AND x=? AND y>?)
SELECT value FROM cell WHERE sheet = 1 AND x IN (1, 3, 4, 5, 6) AND y >= 1;
