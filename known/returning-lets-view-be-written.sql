-- A view can be updated only through an INSTEAD OF UPDATE trigger (lang_createview.html). With
-- RETURNING and a trigger for another event, the UPDATE succeeds and reports a row.
-- min-version: 3.35.0
CREATE VIEW v AS SELECT 1 AS c;
CREATE TRIGGER r INSTEAD OF INSERT ON v BEGIN SELECT 1; END;
-- expect-error: cannot modify
UPDATE v SET c = 2 RETURNING *;
