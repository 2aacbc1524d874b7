-- A row needs its parent (foreignkeys.html). A statement that might set off the key's SET NULL action
-- is not tested for that.
-- min-version: 3.35.0
PRAGMA foreign_keys = ON;
CREATE TABLE t(id UNIQUE, boss REFERENCES t(id) ON DELETE SET NULL);
-- expect-error: FOREIGN KEY
REPLACE INTO t VALUES (1, 2);
CREATE TRIGGER r BEFORE INSERT ON t BEGIN DELETE FROM t; END;
INSERT INTO t VALUES (3, 4);
CREATE TABLE v(id UNIQUE, boss REFERENCES v(id) ON UPDATE SET NULL);
INSERT INTO v(boss) VALUES (1) ON CONFLICT DO UPDATE SET id = 1;
