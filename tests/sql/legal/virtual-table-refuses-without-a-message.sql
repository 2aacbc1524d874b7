-- An R-Tree's MATCH takes only a geometry function (rtree.html), and FTS5 only the commands that
-- it knows (fts5.html). Both refuse anything else with a bare SQLITE_ERROR.
-- excused-as: unchecked
CREATE VIRTUAL TABLE box USING rtree(id, low, high);
CREATE VIRTUAL TABLE page USING fts5(body);
CREATE TABLE log(a);
CREATE TRIGGER searching AFTER INSERT ON log BEGIN DELETE FROM box WHERE low MATCH 1; END;
-- expect-error: SQL logic error
SELECT * FROM box WHERE low MATCH 1;
-- expect-error: SQL logic error
INSERT INTO log VALUES (1);
-- expect-error: SQL logic error
INSERT INTO page(page) VALUES ('no such command');
