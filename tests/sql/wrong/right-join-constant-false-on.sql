-- ON 0, before a RIGHT JOIN, removed the rows that the RIGHT JOIN must keep.
-- Restated from case 5.1 of SQLite's test/joinH.test (3.53.4)
-- wrong-on: 3.39.1 3.39.2 3.40.0 3.40.1 3.41.1
CREATE TABLE p(pv);
CREATE TABLE q(qv);
CREATE TABLE keep(kv);
INSERT INTO keep VALUES('kept');
-- expect: NULL, NULL, 'kept'
SELECT pv, qv, kv FROM p JOIN q ON 0 RIGHT JOIN keep;
