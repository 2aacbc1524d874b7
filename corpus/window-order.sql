-- An index gives a window its order, and windows that agree share one sort (windowfunctions.html).
CREATE TABLE meter(id INT, day INT, units INT, PRIMARY KEY(id, day));
INSERT INTO meter VALUES (1, 1, 5), (1, 2, NULL), (1, 4, 7), (2, 1, 3);
-- expect-no-plan: TEMP B-TREE
SELECT day, row_number() OVER w, lag(units) OVER w, sum(units) OVER w FROM meter
WINDOW w AS (PARTITION BY id ORDER BY day);
