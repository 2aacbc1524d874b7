-- A lookup for USING trusted NOT NULL on a column that an earlier LEFT JOIN had padded.
-- Restated from case join-31.6 of SQLite's test/join.test (3.53.4) and
-- https://sqlite.org/forum/forumpost/4fc70203b61c7e12
-- wrong-on: 3.28.0 3.30.1 3.31.1 3.34.0 3.36.0 3.37.2 3.38.2 3.39.1 3.39.2 3.40.0 3.40.1 3.41.1 3.42.0 3.44.2 3.46.0 3.49.1
CREATE TABLE base(b INT);
CREATE TABLE mid(ref INT NOT NULL);
CREATE TABLE leaf(ref INT, payload INT);
INSERT INTO base VALUES(6);
INSERT INTO leaf VALUES(NULL,77);
-- expect: 6, NULL
SELECT b, payload FROM base LEFT JOIN mid ON 1 LEFT JOIN leaf USING(ref);
