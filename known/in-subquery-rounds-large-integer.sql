-- IN with a subquery must convert as = does (datatype3.html), but it rounds the integer to a real
-- and finds two different numbers equal.
-- min-version: 3.34.0
CREATE TABLE gauge(r REAL);
INSERT INTO gauge VALUES (9007199254740992.0);
-- expect: 0, 0
SELECT 9007199254740993 IN (SELECT r FROM gauge), 9007199254740993 = r FROM gauge;
