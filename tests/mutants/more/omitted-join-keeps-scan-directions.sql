-- about: when an unused LEFT JOIN is dropped, the scan directions of the loops inside it are not moved up with them
-- function: whereOmitNoopJoin
-- find: revMask>>1
-- nth: 2
-- replace: revMask
CREATE TABLE a(id INTEGER PRIMARY KEY, r INT);
CREATE TABLE b(id INTEGER PRIMARY KEY);
CREATE TABLE c(p INT, n INT);
CREATE INDEX i ON c(p, n);
INSERT INTO a VALUES (1, 5), (2, 6);
INSERT INTO b VALUES (5);
INSERT INTO c VALUES (1, 10), (1, 20), (2, 30), (2, 40);
SELECT a.id, n FROM a LEFT JOIN b ON b.id = r LEFT JOIN c ON p = a.id ORDER BY a.id, n DESC;
