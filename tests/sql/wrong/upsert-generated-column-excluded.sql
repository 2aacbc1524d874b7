-- After a virtual column, excluded.val read its neighbour.
-- Restated from case gencol1-20.2 of SQLite's test/gencol1.test (3.53.4) and
-- https://sqlite.org/forum/forumpost/73b9a8ccfb
-- wrong-on: 3.31.1
CREATE TABLE cfg(name TEXT PRIMARY KEY, base INT, copy INT AS (base), val INT, spare INT);
INSERT INTO cfg(name, base, val) VALUES('k',1,2);
INSERT INTO cfg(name, val) VALUES('k',8) ON CONFLICT(name) DO UPDATE SET val=excluded.val;
-- expect: 'k', 8
SELECT name, val FROM cfg;
