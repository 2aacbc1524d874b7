-- RENAME TO changes the references to a table (lang_altertable.html). In a trigger's upsert it takes
-- `excluded` for one, so that the old value is stored in place of the new.
CREATE TABLE t(k UNIQUE, v);
INSERT INTO t VALUES (1, 'old');
CREATE TABLE log(v);
CREATE TRIGGER r AFTER INSERT ON log BEGIN
  INSERT INTO t VALUES (1, 'new') ON CONFLICT(k) DO UPDATE SET v = excluded.v;
END;
ALTER TABLE t RENAME TO u;
INSERT INTO log VALUES (1);
-- expect: 'new'
SELECT v FROM u;
