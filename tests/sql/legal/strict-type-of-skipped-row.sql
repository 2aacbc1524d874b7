-- A STRICT type may be tested before or after the trigger or upsert that would skip the row.
-- excused-as: undocumented
CREATE TABLE t(a INTEGER) STRICT;
CREATE TRIGGER r BEFORE INSERT ON t BEGIN SELECT RAISE(IGNORE); END;
INSERT INTO t VALUES ('x');
SELECT a FROM t;
CREATE TABLE u(k INTEGER PRIMARY KEY, a INTEGER) STRICT;
INSERT INTO u VALUES (1, 1);
INSERT INTO u VALUES (1, 'x') ON CONFLICT DO NOTHING;
