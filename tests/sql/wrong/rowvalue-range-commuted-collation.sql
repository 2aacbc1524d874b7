-- With its sides swapped, a row-value range compared a BINARY field through a NOCASE index.
-- Restated from case 5.2 of SQLite's test/rowvalueA.test (3.53.4) and
-- https://sqlite.org/bugs/info/2026-05-17T11:59:19Z
-- wrong-on: 3.52.0
CREATE TABLE tag(major TEXT, minor TEXT);
CREATE INDEX tag_ci ON tag(major COLLATE NOCASE, minor COLLATE NOCASE);
INSERT INTO tag VALUES('f',NULL),('g','PQRS');
-- expect: 'f', NULL
-- expect: 'g', 'PQRS'
SELECT major, minor FROM tag WHERE ('G' COLLATE NOCASE,'pqr')>(major, minor);
