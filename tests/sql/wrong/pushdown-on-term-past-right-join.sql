-- An ON term from before a RIGHT JOIN was pushed into a nested join after it.
-- Restated from case 5.0 of SQLite's test/pushdown.test (3.53.4) and
-- https://sqlite.org/forum/forumpost/f3f546025a
-- wrong-on: 3.39.1 3.39.2 3.40.0 3.40.1 3.41.1
CREATE TABLE ja(va INT);
CREATE TABLE jb(vb INT);
CREATE TABLE jc(vc INT);
CREATE TABLE jd(vd INT);
CREATE TABLE je(ve INT);
INSERT INTO ja VALUES(10);
INSERT INTO jb VALUES(20);
INSERT INTO jc VALUES(30);
INSERT INTO jd VALUES(40);
INSERT INTO je VALUES(50);
-- expect: 30, 40, 50
SELECT vc, vd, ve FROM ja JOIN jb ON NULL RIGHT JOIN jc ON 1 LEFT JOIN (jd JOIN je ON vd<ve) ON vd=40 WHERE ve>1;
