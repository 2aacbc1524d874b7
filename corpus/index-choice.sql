-- Statistics, unary plus and INDEXED BY choose among indexes (optoverview.html).
CREATE TABLE point(x INT, y INT, z INT);
CREATE INDEX point_x ON point(x);
CREATE INDEX point_y ON point(y);
INSERT INTO point VALUES (1, 1, 1), (1, 2, 2), (1, 3, 3), (1, 4, NULL);
ANALYZE;
-- expect-plan: point_y (y=?)
SELECT z FROM point WHERE x = 1 AND y = 2;
-- expect-no-plan: point_y
SELECT z FROM point WHERE x = 1 AND +y = 2;
-- expect-plan: point_x (x=?)
SELECT z FROM point INDEXED BY point_x WHERE x = 1 AND y = 2;
