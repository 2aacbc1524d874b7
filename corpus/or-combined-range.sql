-- Two comparisons of the same operands, joined by OR, imply one range term (optoverview.html).
CREATE TABLE score(points INT, level INT);
CREATE INDEX score_points ON score(points, level);
INSERT INTO score VALUES (1, 1), (5, 2), (5, 0), (9, NULL);
-- expect-plan: score_points (points>?)
SELECT * FROM score WHERE points > 5 OR (points = 5 AND level > 1) ORDER BY points;
