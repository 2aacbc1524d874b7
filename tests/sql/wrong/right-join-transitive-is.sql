-- An equality from before a RIGHT JOIN was carried over to an IS after it.
-- Restated from case join-32.2 of SQLite's test/join.test (3.53.4) and
-- https://sqlite.org/forum/forumpost/68f29a2005
-- wrong-on: 3.39.1 3.39.2 3.40.0 3.40.1 3.41.1 3.42.0 3.44.2 3.46.0 3.49.1
CREATE TABLE void(e INT);
CREATE TABLE src(s INT);
CREATE TABLE uniq(u INT UNIQUE);
CREATE VIEW conv(k) AS SELECT CAST(s AS INT) FROM src LEFT JOIN uniq ON 1;
INSERT INTO src VALUES(9);
INSERT INTO uniq VALUES(NULL);
-- expect: NULL, 9, NULL
SELECT k, s, u FROM void JOIN conv ON e=k RIGHT JOIN src ON 1 JOIN uniq ON u IS k;
