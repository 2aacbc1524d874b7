-- A partial index under a RIGHT JOIN was taken as proof of a later join's ON term.
-- Restated from case join-20.3 of SQLite's test/join.test (3.53.4)
-- wrong-on: 3.39.1 3.39.2 3.40.0 3.40.1 3.41.1 3.42.0 3.44.2 3.46.0 3.49.1
CREATE TABLE lamp(watt INT);
CREATE TABLE toggle(lit INT);
CREATE TABLE room(num INT);
INSERT INTO lamp VALUES(40);
INSERT INTO toggle VALUES(0);
INSERT INTO room VALUES(12);
CREATE INDEX toggle_lit ON toggle(lit) WHERE lit;
-- expect: NULL
SELECT num FROM lamp RIGHT JOIN toggle ON lit LEFT JOIN room ON lit;
