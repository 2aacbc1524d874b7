-- Flattening moved a LEFT JOIN's ON term into WHERE when a RIGHT JOIN was involved.
-- Restated from case 7.2 of SQLite's test/pushdown.test (3.53.4)
-- wrong-on: 3.44.2 3.46.0
CREATE TABLE one(o INT);
CREATE TABLE main_t(m INT);
CREATE TABLE nil_a(p);
CREATE TABLE nil_b(q);
INSERT INTO one VALUES(5);
INSERT INTO main_t VALUES(8);
-- expect: 8
SELECT m FROM (SELECT '00' AS flag FROM nil_a RIGHT JOIN one ON 1) AS sub LEFT JOIN nil_b ON sub.flag, main_t RIGHT JOIN (SELECT 2 AS two FROM (SELECT 1)) AS tail ON 1 WHERE +m;
