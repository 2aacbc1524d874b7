-- DISTINCT was dropped on the strength of a UNIQUE index that covers only some rows.
-- Restated from case 8.0 of SQLite's test/distinct.test (3.53.4) and
-- https://sqlite.org/forum/forumpost/66954e9ece
-- wrong-on: 3.28.0 3.30.1 3.31.1 3.34.0
CREATE TABLE role(rank INT);
CREATE UNIQUE INDEX role_top ON role(rank) WHERE rank=0;
INSERT INTO role VALUES(0),(7),(7);
-- expect: 7
SELECT DISTINCT rank FROM role WHERE rank=7;
