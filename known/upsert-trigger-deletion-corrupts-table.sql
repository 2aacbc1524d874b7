-- What an UPDATE does to a row that its BEFORE trigger deletes is undefined (lang_createtrigger.html),
-- but no SQL may corrupt the file (howtocorrupt.html). In an upsert, it leaves rowids out of order.
CREATE TABLE t(a UNIQUE, b);
INSERT INTO t VALUES (1, 1), (NULL, NULL);
CREATE TRIGGER r BEFORE UPDATE ON t BEGIN DELETE FROM t WHERE b; END;
INSERT INTO t VALUES (1, 1), (1, 1) ON CONFLICT(a) DO UPDATE SET a = 1;
-- expect: 'ok'
PRAGMA integrity_check;
