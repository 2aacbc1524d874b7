-- A LEFT JOIN's NULL row overwrote the one stored result of a scalar subquery.
-- Restated from case 11.1 of SQLite's test/join2.test (3.53.4) and
-- https://sqlite.org/forum/forumpost/402f05296d
-- wrong-on: 3.28.0 3.30.1 3.31.1 3.34.0 3.36.0 3.37.2 3.38.2 3.39.1 3.39.2 3.40.0 3.40.1
CREATE TABLE guest(gid INTEGER);
CREATE TABLE pass(pid INTEGER);
INSERT INTO guest VALUES(5),(6),(7);
INSERT INTO pass VALUES(7),(5);
CREATE VIEW badge AS SELECT pid, (SELECT count(*) FROM guest) AS heads FROM pass;
-- expect: 5, 3
-- expect: 6, NULL
-- expect: 7, 3
SELECT gid, heads FROM guest LEFT JOIN badge ON gid=pid;
