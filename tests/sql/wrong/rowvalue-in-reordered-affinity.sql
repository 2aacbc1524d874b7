-- When an index had the columns in another order, IN gave each field the other's affinity.
-- Restated from case 35.1 of SQLite's test/rowvalue.test (3.53.4)
-- wrong-on: 3.28.0 3.30.1 3.31.1 3.34.0 3.36.0 3.37.2 3.38.2 3.39.1 3.39.2 3.40.0 3.40.1 3.41.1 3.42.0 3.44.2 3.46.0 3.49.1 3.50.4
CREATE TABLE seat(aisle TEXT, num INTEGER, PRIMARY KEY(aisle, num));
INSERT INTO seat VALUES('f',14);
-- expect: 1
SELECT (14,'f') IN (SELECT num, aisle FROM seat);
