-- The right side has two columns called a. Which one NATURAL means is not documented, so the
-- statement goes unchecked.
-- excused-as: unchecked
CREATE TABLE t(a);
INSERT INTO t VALUES (1);
SELECT * FROM t NATURAL JOIN ((SELECT 1 AS a), t AS u);
