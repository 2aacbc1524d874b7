-- A column of REAL affinity holds reals (datatype3.html). Passed through CASE in RETURNING, its
-- value comes back as an integer.
-- min-version: 3.36.0
CREATE TABLE t(c REAL);
-- expect: 1.0
INSERT INTO t VALUES (1) RETURNING CASE WHEN 1 THEN c END;
