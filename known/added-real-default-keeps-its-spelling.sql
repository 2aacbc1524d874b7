-- Older rows have an added column's default (lang_altertable.html). In a TEXT column they get a real
-- as it was spelt, where new rows get its value as text.
CREATE TABLE t(a);
INSERT INTO t VALUES (1);
ALTER TABLE t ADD COLUMN b TEXT DEFAULT 1.50;
INSERT INTO t(a) VALUES (2);
-- expect: 1
SELECT count(DISTINCT b) FROM t;
