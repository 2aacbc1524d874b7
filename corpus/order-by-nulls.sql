-- An index is scanned in two passes to move the NULLs to the other end (lang_select.html).
-- min-version: 3.30.1
CREATE TABLE runner(team INT, seconds INT, name TEXT);
CREATE INDEX runner_seconds ON runner(team, seconds);
INSERT INTO runner VALUES (1, 61, 'a'), (1, NULL, 'b'), (1, 59, 'c'), (2, NULL, 'd');
-- expect-no-plan: TEMP B-TREE
SELECT name FROM runner WHERE team = 1 ORDER BY seconds NULLS LAST;
