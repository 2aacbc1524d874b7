-- about: a LIKE or GLOB prefix that is a lone minus sign becomes a text range on a numeric column, which misses the negative numbers
-- function: isLikeOrGlob
-- find: iTo==1 && zNew[0]=='-'
-- replace: 0
CREATE TABLE t(a INT COLLATE NOCASE);
CREATE INDEX i ON t(a);
INSERT INTO t VALUES (-4), (4), ('-x');
SELECT count(*) FROM t WHERE a LIKE '-%';
