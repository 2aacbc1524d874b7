-- about: the table scan that fills a Bloom filter reads an indexed expression from the index cursor, which is not on the row
-- function: sqlite3ConstructBloomFilter
-- find: pParse->pIdxEpr = 0;
-- replace:
CREATE TABLE a(x INT);
CREATE TABLE b(k INT, v INT);
CREATE INDEX i ON b(k, abs(v));
INSERT INTO a VALUES (1), (2), (3);
INSERT INTO b VALUES (1, -4), (2, 5), (3, 6);
ANALYZE;
DELETE FROM sqlite_stat1;
DELETE FROM sqlite_stat4;
INSERT INTO sqlite_stat1 VALUES ('a', NULL, '100000'), ('b', 'i', '1000 2 1');
ANALYZE sqlite_schema;
SELECT x, v FROM a CROSS JOIN b WHERE k = x AND abs(v) <> 5 ORDER BY x;
