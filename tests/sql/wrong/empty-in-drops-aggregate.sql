-- IN () was folded to false along with the min() that made the query an aggregate.
-- Restated from case 36.0 of SQLite's test/rowvalue.test (3.53.4)
-- wrong-on: 3.28.0 3.30.1 3.31.1 3.34.0 3.36.0 3.37.2 3.38.2 3.39.1 3.39.2 3.40.0 3.40.1 3.41.1 3.42.0 3.44.2 3.46.0 3.49.1 3.50.4 3.51.2 3.52.0
CREATE TABLE tick(n);
INSERT INTO tick VALUES(4),(9);
-- expect: 0
SELECT (0, min(n)) IN () FROM tick;
