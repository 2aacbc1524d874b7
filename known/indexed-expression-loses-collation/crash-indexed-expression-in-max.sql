-- A release build has a segmentation fault, and a debug build fails the assertion ExprUseYTab(p),
-- in looking for the collation of max() over an indexed expression on the right of a LEFT JOIN.
-- needs-build: address
CREATE TABLE t(b);
CREATE TABLE u(b, c);
CREATE INDEX i ON u(c IN ('ab', 'b', 2));
SELECT max(c IN ('ab', 'b', 2)) FROM t LEFT JOIN u GROUP BY NULL;
