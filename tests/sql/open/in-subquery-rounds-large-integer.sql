-- IN with a subquery must convert as = does (datatype3.html), but it rounds the integer to a real
-- and finds two different numbers equal.
-- wrong-on: 3.34.0 3.36.0 3.37.2 3.38.2 3.39.1 3.39.2 3.40.0 3.41.1 3.42.0 3.44.2 3.46.0 3.49.1 3.50.4 3.51.2 3.52.0 3.54.1
CREATE TABLE gauge(r REAL);
INSERT INTO gauge VALUES (9007199254740992.0);
-- expect: 0, 0
SELECT 9007199254740993 IN (SELECT r FROM gauge), 9007199254740993 = r FROM gauge;
