-- An index brings each group's rows together, in either order of the terms (optoverview.html).
CREATE TABLE visit(page TEXT, day INT, hits INT);
CREATE INDEX visit_page ON visit(page, day);
INSERT INTO visit VALUES ('a', 1, 3), ('a', 1, 4), ('a', 2, NULL), (NULL, 1, 5);
-- expect-no-plan: TEMP B-TREE
SELECT page, day, sum(hits) FROM visit GROUP BY day, page;
-- expect-plan: TEMP B-TREE FOR GROUP BY
SELECT hits % 2, count(DISTINCT day) FROM visit GROUP BY 1 ORDER BY 1 DESC;
