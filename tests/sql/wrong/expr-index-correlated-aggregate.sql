-- Inside a correlated aggregate, an indexed expression of the outer query read as NULL.
-- Restated from case 9.0 of SQLite's test/indexexpr2.test (3.53.4) and
-- https://sqlite.org/forum/forumpost/79cf371080
-- wrong-on: 3.41.1
CREATE TABLE move(axis INT, step INT);
CREATE INDEX move_abs ON move(axis, abs(step));
CREATE TABLE home(pos INT, grp INT);
INSERT INTO move VALUES(1,-3),(2,8);
INSERT INTO home VALUES(40,1),(90,2);
-- expect: -3, 43
SELECT step, (SELECT max(pos+abs(step)) FROM home GROUP BY grp ORDER BY grp LIMIT 1) FROM move WHERE axis=1;
