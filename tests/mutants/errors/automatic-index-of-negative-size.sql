-- about: the count of an automatic index's columns wraps round, so its size is refused
-- function: constructAutomaticIndex
-- find: nKeyCol+HasRowid(pTable)
-- replace: (nKeyCol<4 ? nKeyCol : nKeyCol-256)+HasRowid(pTable)
CREATE TABLE wide(a, b, c, d);
CREATE TABLE probe(k);
INSERT INTO wide VALUES (1, 2, 3, 4);
INSERT INTO probe VALUES (1);
SELECT * FROM probe CROSS JOIN wide WHERE a = k;
