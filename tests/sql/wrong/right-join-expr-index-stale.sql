-- For a RIGHT JOIN's unmatched rows, an indexed expression came from the last matched row.
-- Restated from case 7.1 of SQLite's test/joinI.test (3.53.4) and
-- https://sqlite.org/forum/forumpost/e3dba5426a
-- wrong-on: 3.40.0 3.40.1 3.41.1 3.42.0 3.44.2 3.46.0 3.49.1 3.50.4 3.51.2 3.52.0
CREATE TABLE pick(want);
CREATE TABLE bin(slot, qty);
CREATE INDEX bin_twice ON bin(slot, qty*2);
INSERT INTO pick VALUES(10);
INSERT INTO bin VALUES(10,4),(20,70),(30,4);
-- expect: NULL, 20, 70
SELECT want, slot, qty FROM pick RIGHT JOIN bin ON want=slot WHERE qty*2<>8;
