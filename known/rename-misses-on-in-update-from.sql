-- RENAME TO rewrites the names in a trigger (lang_altertable.html). It misses those in the ON of an
-- UPDATE FROM, and then fails on them.
-- min-version: 3.33.0
CREATE TABLE t(a);
CREATE TABLE u(a);
CREATE TRIGGER r BEFORE INSERT ON t BEGIN UPDATE u SET a = 1 FROM u AS x JOIN t ON t.a; END;
ALTER TABLE t RENAME TO renamed;
-- expect: 0
SELECT count(*) FROM sqlite_master WHERE name = 't';
