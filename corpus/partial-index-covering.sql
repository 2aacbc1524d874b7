-- A column that a partial index fixes need not be in it.
-- min-version: 3.44.2
CREATE TABLE member(name TEXT, team INT, leader INT);
CREATE UNIQUE INDEX member_leader ON member(team) WHERE leader = 1;
INSERT INTO member VALUES ('a', 1, 1), ('b', 1, 0), ('c', 2, 1);
-- expect-plan: COVERING INDEX member_leader
SELECT team, leader FROM member WHERE leader = 1 AND team > 0;
