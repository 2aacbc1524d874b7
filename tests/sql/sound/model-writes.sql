-- One statement for each of the model's rules of writing. Each has one legal outcome.
-- min-version: 3.52.0
PRAGMA foreign_keys = ON;

-- Affinity, defaults, generated columns and rowids
CREATE TABLE kinds(i INT, r REAL, t TEXT, n NUMERIC DEFAULT '7.0', b, twice INT AS (half * 4), half AS (i / 2));
INSERT INTO kinds(i, r, t, b) VALUES ('4', 2, 3.5, '5'), (6.0, '1.5', 8, 2.0), (1e19, 'x', x'31', NULL);
INSERT INTO kinds(rowid, i) VALUES (-5, 1), (40, 2), (NULL, 3) RETURNING rowid, n, twice;
UPDATE kinds SET (i, r) = (r, i), b = 1, b = 2 WHERE t = '8';
INSERT INTO kinds(rowid) VALUES ('many');
CREATE TABLE serial(id INTEGER PRIMARY KEY AUTOINCREMENT, note);
INSERT INTO serial VALUES (9, 'a');
DELETE FROM serial RETURNING *;
INSERT INTO serial(note) VALUES ('b');
CREATE TABLE copied AS SELECT i, t FROM kinds ORDER BY rowid;

-- Constraints and conflicts
CREATE TABLE seat(
  place TEXT COLLATE NOCASE PRIMARY KEY,
  guest NOT NULL ON CONFLICT REPLACE DEFAULT 'nobody',
  price INT CHECK (price > 0),
  spare UNIQUE ON CONFLICT IGNORE
) WITHOUT ROWID;
CREATE UNIQUE INDEX dear ON seat(price / 10) WHERE price >= 100;
INSERT INTO seat VALUES ('a', NULL, 5, NULL), ('b', 'kit', NULL, NULL), ('c', 'lee', 100, 1), ('d', 'max', 5, 1);
INSERT INTO seat VALUES ('e', 'ned', 1, NULL), ('A', 'ola', 1, NULL);
INSERT OR FAIL INTO seat VALUES ('e', 'ned', 1, NULL), ('f', 'ola', 0, NULL);
INSERT OR IGNORE INTO seat VALUES (NULL, 'pia', 1, NULL), ('g', 'quy', 105, NULL), ('h', 'rex', 110, NULL);
REPLACE INTO seat VALUES ('B', 'sam', 101, 2);
INSERT INTO seat VALUES ('a', 'tom', 2, 3), ('i', 'una', 2, 4)
  ON CONFLICT(place) DO UPDATE SET price = price + excluded.price WHERE guest <> 'x' ON CONFLICT DO NOTHING;
UPDATE seat SET price = kinds.i FROM kinds WHERE kinds.rowid = 40 AND place = 'e';
CREATE UNIQUE INDEX one_price ON seat(price > 3);
CREATE TABLE typed(a INT, b ANY) STRICT;
INSERT INTO typed VALUES ('1', '1');
INSERT OR IGNORE INTO typed VALUES ('x', 1);

-- Triggers
CREATE TABLE stock(item, amount INT);
CREATE TABLE log(what UNIQUE, amount);
CREATE TRIGGER refuse BEFORE INSERT ON stock BEGIN
  SELECT CASE WHEN new.amount < 0 THEN RAISE(ABORT, 'negative') WHEN new.amount = 0 THEN RAISE(IGNORE) END;
END;
CREATE TRIGGER note AFTER UPDATE OF amount ON stock WHEN new.amount > old.amount BEGIN
  INSERT INTO log VALUES (old.item, new.amount - old.amount);
  UPDATE stock SET amount = amount + 1 WHERE rowid = new.rowid AND amount < 20;
END;
INSERT INTO stock VALUES ('nail', 3), ('bolt', 0), ('nut', 4);
INSERT INTO stock VALUES ('pin', 1), ('peg', -1);
UPDATE stock SET item = 'tack' WHERE item = 'nail';
UPDATE stock SET amount = 9 WHERE item = 'nut';
PRAGMA recursive_triggers = ON;
UPDATE OR REPLACE stock SET amount = 17 WHERE item = 'nut';
CREATE VIEW plenty AS SELECT item FROM stock WHERE amount > 5;
CREATE TRIGGER use_up INSTEAD OF DELETE ON plenty BEGIN DELETE FROM stock WHERE item = old.item; END;
DELETE FROM plenty;

-- Foreign keys and transactions
CREATE TABLE team(name TEXT COLLATE NOCASE PRIMARY KEY);
CREATE TABLE player(team DEFAULT 'rest' REFERENCES team ON UPDATE CASCADE ON DELETE SET DEFAULT);
CREATE TABLE fan(team REFERENCES team ON UPDATE SET NULL ON DELETE CASCADE);
CREATE TABLE cup(team REFERENCES team(name) ON DELETE RESTRICT DEFERRABLE INITIALLY DEFERRED);
INSERT INTO team VALUES ('red'), ('blue'), ('rest'), ('7');
INSERT INTO player VALUES ('RED'), ('blue'), (NULL);
INSERT INTO fan VALUES ('red'), ('blue'), (7);
INSERT INTO player VALUES ('green');
UPDATE team SET name = 'Red' WHERE name = 'red';
UPDATE team SET name = 'pink' WHERE name = 'red';
DELETE FROM team WHERE name = 'blue';
BEGIN;
INSERT INTO cup VALUES ('gold');
COMMIT;
INSERT INTO team VALUES ('gold');
DELETE FROM team WHERE name = 'gold';
SAVEPOINT trial;
DELETE FROM cup;
ROLLBACK TO trial;
INSERT OR ROLLBACK INTO team VALUES ('REST');

-- ALTER
ALTER TABLE copied ADD COLUMN c INT DEFAULT '12';
ALTER TABLE copied RENAME COLUMN t TO words;
ALTER TABLE copied DROP COLUMN i;
ALTER TABLE serial RENAME TO numbered;
INSERT INTO numbered(note) VALUES ('c');
SELECT * FROM copied, numbered;

-- NATURAL in the FROM of an UPDATE does not see the target.
CREATE TABLE aim(k, left_value, right_value);
CREATE TABLE from_left(j, left_value);
CREATE TABLE from_right(j, right_value);
INSERT INTO aim(k) VALUES (1), (2);
INSERT INTO from_left VALUES (1, 10);
INSERT INTO from_right VALUES (1, 11), (2, 22);
UPDATE aim SET left_value = from_left.left_value, right_value = from_right.right_value
  FROM from_left NATURAL RIGHT JOIN from_right WHERE j = k;

-- rtree.html
CREATE VIRTUAL TABLE span USING rtree(id, low, high, +label);
INSERT INTO span VALUES (1, 2, '3', '4');
INSERT OR IGNORE INTO span VALUES (1, 0, 0, 'taken'), (2, 5, 4, 'reversed'), (NULL, 1, 1, 'next');
UPDATE OR REPLACE span SET id = 1 WHERE id = 2;

-- The one row that is copied may keep its rowid.
CREATE TABLE original(a UNIQUE);
CREATE TABLE duplicate(a UNIQUE);
INSERT INTO original(rowid, a) VALUES (7, 1);
INSERT INTO duplicate SELECT * FROM original;
