-- The right side has two columns called a. Which one NATURAL means is not documented, so the
-- statement gets only the checks that go by its text.
-- excused-as: nothing
CREATE TABLE t(a);
INSERT INTO t VALUES (1);
SELECT * FROM t NATURAL JOIN ((SELECT 1 AS a), t AS u);
