-- A view or a subquery in FROM merges into the outer query (optoverview.html).
-- min-version: 3.36.0
CREATE TABLE part(id INTEGER PRIMARY KEY, width INT, depth INT);
CREATE VIEW sized AS SELECT id, width * depth AS area FROM part WHERE depth > 0;
INSERT INTO part VALUES (1, 2, 3), (2, 4, 0), (3, NULL, 1);
-- expect-plan: SEARCH part USING INTEGER PRIMARY KEY
-- expect-no-plan: sized
SELECT area FROM sized WHERE id = 1;
-- expect-no-plan: sized
SELECT p.id, area FROM part AS p LEFT JOIN sized ON sized.id = p.depth;
-- expect-no-plan: subquery
SELECT width FROM (SELECT * FROM part ORDER BY id DESC LIMIT 2);
