-- Before a row has its rowid, that is undefined (lang_createtrigger.html), so WHEN may hold each time.
-- excused-as: undocumented
CREATE TABLE t(a INTEGER PRIMARY KEY);
INSERT INTO t DEFAULT VALUES;
CREATE TABLE source(a);
INSERT INTO source VALUES (0), (2), (NULL), (NULL), (NULL), (NULL), (NULL);
CREATE TRIGGER r BEFORE INSERT ON t WHEN new.a <= 1 BEGIN INSERT INTO source SELECT 1; END;
INSERT INTO t SELECT * FROM source RETURNING (SELECT count(*) FROM source WHERE t.a LIMIT 1);
