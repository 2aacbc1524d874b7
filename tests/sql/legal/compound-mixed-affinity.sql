-- A compound's column may take either arm's affinity, even within one statement (datatype3.html).
-- excused-as: mixed-affinity
CREATE TABLE num(v INTEGER);
CREATE TABLE str(v TEXT);
INSERT INTO num VALUES (7);
INSERT INTO str VALUES ('7');
SELECT v FROM (SELECT v FROM num UNION ALL SELECT v FROM str) WHERE v = '7';
