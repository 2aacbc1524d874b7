-- With a REAL arm and an INTEGER arm, the integers may or may not become reals (datatype3.html).
-- excused-as: mixed-affinity
CREATE TABLE whole(v INTEGER);
CREATE TABLE fraction(v REAL);
INSERT INTO whole VALUES (1);
SELECT v FROM (SELECT v FROM fraction UNION ALL SELECT v FROM whole) WHERE v / 2 > 0;
