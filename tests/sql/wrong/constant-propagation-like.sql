-- After amt=3, LIKE was given the integer 3 in place of the real 3.0.
-- Restated from case 920 of SQLite's test/whereL.test (3.53.4) and
-- https://sqlite.org/forum/forumpost/0109bca824
-- wrong-on: 3.36.0 3.37.2 3.38.2 3.39.1 3.39.2 3.40.0 3.40.1 3.41.1 3.42.0 3.44.2 3.46.0 3.49.1
-- expect: 3.0
SELECT amt FROM (SELECT 3.0 AS amt) WHERE amt=3 AND amt LIKE '3.0';
