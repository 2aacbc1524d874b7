-- Statements with one legal answer each, to which every variant of every oracle applies. The data
-- has NULLs, duplicates, mixed affinities and collations, so that an oracle which loses any of them
-- disagrees with SQLite.
-- min-version: 3.52.0
CREATE TABLE item(id INTEGER PRIMARY KEY, name TEXT COLLATE NOCASE, size INT, half AS (size / 2));
CREATE INDEX item_size ON item(size, name);
CREATE TABLE tag(name TEXT UNIQUE, size TEXT);
INSERT INTO item(name, size) VALUES ('Elm', 2), ('oak', 4), ('yew', 4), (NULL, NULL);
INSERT INTO tag VALUES ('ELM', '2'), ('fir', '4'), (NULL, NULL);
-- expect: 1
SELECT id FROM item WHERE name = 'elm' AND size BETWEEN 1 AND 3;
SELECT DISTINCT size FROM item WHERE id IN (1, 2, 3) OR size > 1 + 2;
SELECT size, count(*), max(id) FILTER (WHERE id < 3) FROM item WHERE size > 0 GROUP BY size
  HAVING count(*) > 1;
SELECT item.id, tag.name FROM item JOIN tag ON item.size = tag.size ORDER BY 1 DESC, 2;
SELECT a.size, b.size FROM tag AS a JOIN tag AS b ON a.size = b.size;
SELECT * FROM item LEFT JOIN tag USING (name);
SELECT id, tag.size FROM item FULL JOIN tag ON item.name = tag.name;
-- A result without affinity is converted to text, where a column without one would not be.
-- expect: '2'
SELECT tag.size FROM tag, (SELECT size + 0 AS plain FROM item WHERE id = 1) WHERE tag.size = plain;
SELECT id FROM item WHERE name IN (SELECT name FROM tag)
  OR EXISTS (SELECT 1 FROM tag WHERE tag.size = item.id);
SELECT CASE size WHEN '2' THEN 'two' END, coalesce(name, '-') FROM item WHERE (size, name) >= (2, 'ELM');
SELECT id, sum(size) OVER (ORDER BY id ROWS BETWEEN 1 PRECEDING AND 1 FOLLOWING EXCLUDE CURRENT ROW)
  FROM item;
SELECT size FROM item EXCEPT SELECT id FROM item;
UPDATE item SET size = size + '1' WHERE name > 'f' RETURNING id, half;
INSERT INTO tag VALUES ('fir', 5), ('ash', 6) ON CONFLICT(name) DO UPDATE SET size = excluded.size;
REPLACE INTO tag VALUES ('ash', 7), ('ash', 8);
INSERT OR IGNORE INTO tag VALUES ('ash', 9), ('box', 9);
-- expect-error: UNIQUE
UPDATE tag SET name = 'one';
DELETE FROM item WHERE size IS NULL;
SELECT date('2000-01-31', '+1 day');
CREATE VIRTUAL TABLE notes USING fts5(body, prefix=2);
INSERT INTO notes VALUES ('ash and elm'), ('yew');
SELECT rowid FROM notes WHERE notes MATCH 'el*';
.open data.db
CREATE TABLE stored(a);
