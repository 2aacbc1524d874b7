-- A subquery runs once, unless it is correlated (eqp.html).
CREATE TABLE mark(pupil INT, grade INT);
CREATE INDEX mark_pupil ON mark(pupil, grade);
INSERT INTO mark VALUES (1, 4), (1, 6), (2, 5), (3, NULL);
-- expect-plan: SCALAR SUBQUERY
-- expect-no-plan: CORRELATED
SELECT pupil FROM mark WHERE grade >= (SELECT avg(grade) FROM mark);
-- expect-plan: CORRELATED SCALAR SUBQUERY
SELECT * FROM mark AS m WHERE grade = (SELECT max(grade) FROM mark WHERE pupil = m.pupil);
