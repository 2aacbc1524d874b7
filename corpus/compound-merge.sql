-- A compound with ORDER BY merges its sorted arms (eqp.html).
CREATE TABLE early(n INT UNIQUE);
CREATE TABLE late(n INT);
INSERT INTO early VALUES (1), (2), (NULL);
INSERT INTO late VALUES (2), (3), (3), (NULL);
-- expect-plan: MERGE (UNION)
SELECT n FROM early UNION SELECT n FROM late ORDER BY 1 DESC LIMIT 3;
-- expect-plan: MERGE (EXCEPT)
SELECT n FROM late EXCEPT SELECT n FROM early ORDER BY 1;
-- expect-plan: INTERSECT
SELECT n FROM late INTERSECT SELECT n FROM early;
