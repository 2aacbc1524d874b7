-- The integer 0 compared with a TEXT column becomes '0' (datatype3.html). The real that it equals is
-- compared in its place.
-- min-version: 3.36.0
CREATE TABLE t(a TEXT);
INSERT INTO t VALUES (0);
-- expect: 0
SELECT * FROM (SELECT 0 AS a), t USING (a) WHERE a = 0.0;
