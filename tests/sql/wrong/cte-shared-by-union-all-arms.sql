-- Two UNION ALL arms shared a CTE that only the first, which never ran, would fill.
-- Restated from case 13.1 of SQLite's test/with2.test (3.53.4) and
-- https://sqlite.org/forum/forumpost/d496c3d29bc93736
-- wrong-on: 3.36.0
-- expect: 'a', 'b'
WITH l(p) AS (SELECT 'a'), r(q) AS (SELECT 'b'), twice(q) AS (SELECT q FROM r WHERE 0 UNION ALL SELECT q FROM r) SELECT p, q FROM l, twice;
