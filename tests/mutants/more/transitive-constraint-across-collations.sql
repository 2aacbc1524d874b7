-- about: an equality between columns of different collations is taken as an equivalence, so a constraint on one drives an index on the other
-- function: termIsEquivalence
-- find: !sqlite3ExprCollSeqMatch(
-- replace: 0 && !sqlite3ExprCollSeqMatch(
CREATE TABLE a(x TEXT COLLATE NOCASE);
CREATE TABLE b(y TEXT);
CREATE INDEX i ON a(x COLLATE BINARY);
INSERT INTO a VALUES ('elm'), ('OAK');
INSERT INTO b VALUES ('ELM'), ('OAK');
SELECT x, y FROM a CROSS JOIN b WHERE x = y AND y IN ('ELM', 'OAK') ORDER BY y;
