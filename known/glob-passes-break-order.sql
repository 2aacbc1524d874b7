-- ORDER BY sorts the rows (lang_select.html). A GLOB range is searched once for text and once for
-- blobs, outside the loop of the IN whose order is relied on.
CREATE TABLE t(a, b);
CREATE INDEX i ON t(b, a);
INSERT INTO t VALUES ('b', 2), (x'62', 1);
-- expect: 1
-- expect: 2
SELECT b FROM t WHERE b IN (1, 2) AND a GLOB 'b' ORDER BY b;
