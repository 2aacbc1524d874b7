-- A recursive query works through a queue, which ORDER BY arranges (lang_with.html).
CREATE TABLE link(child INT, parent INT);
CREATE INDEX link_parent ON link(parent);
INSERT INTO link VALUES (2, 1), (3, 1), (4, 2), (1, 4);
-- expect-plan: RECURSIVE STEP
WITH RECURSIVE reach(id) AS (VALUES (1) UNION SELECT child FROM link JOIN reach ON parent = id ORDER BY 1)
SELECT id FROM reach WHERE id > 1;
