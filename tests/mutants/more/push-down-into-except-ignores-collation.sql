-- about: only UNION, and not EXCEPT or INTERSECT, is checked for a non-binary collation before a WHERE term is pushed into its arms
-- function: pushDownWhereTerms
-- find: op!=TK_ALL && op!=TK_SELECT
-- replace: op==TK_UNION
CREATE TABLE a(x TEXT COLLATE NOCASE);
CREATE TABLE b(y TEXT COLLATE NOCASE);
INSERT INTO a VALUES ('ant'), ('ape');
INSERT INTO b VALUES ('ANT');
SELECT x FROM (SELECT x FROM a EXCEPT SELECT y FROM b) WHERE unicode(x) = 97;
