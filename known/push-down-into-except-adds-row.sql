-- WHERE only takes rows away (lang_select.html). Pushed into arms of different affinities, it
-- empties the right side of an EXCEPT and not the left.
CREATE TABLE t(a TEXT);
INSERT INTO t VALUES ('2');
-- expect: no rows
SELECT * FROM (SELECT max(a) AS a FROM t EXCEPT SELECT a FROM t) WHERE a IS NOT 2;
