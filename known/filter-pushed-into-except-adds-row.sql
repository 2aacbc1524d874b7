-- 2.0 equals 2, so EXCEPT leaves nothing (lang_select.html). A filter that tells them apart is
-- pushed into both arms, and takes the 2 away first.
CREATE TABLE t(a);
INSERT INTO t VALUES (2.0);
-- expect: no rows
SELECT * FROM (SELECT +a AS b FROM t EXCEPT VALUES (2)) WHERE b GLOB '2.0';
