-- An integer and a real are compared exactly (datatype3.html). An R-tree's search rounds the integer.
CREATE VIRTUAL TABLE r USING rtree(id, low, high);
INSERT INTO r VALUES (1, 1, 9223372036854775808.0);
-- expect: no rows
SELECT id FROM r WHERE high <= 9223372036854775807;
