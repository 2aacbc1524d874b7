-- Beside min(), a bare column comes from the row that has the minimum (lang_select.html). Only on
-- those rows do the groups tie, so row_number() may take either first (windowfunctions.html).
-- excused-as: unordered-window
CREATE TABLE t(g, a, b);
CREATE INDEX i ON t(g DESC, a, b);
INSERT INTO t VALUES (1, 1, 5), (1, 7, 0), (2, 2, 5), (2, 7, 0);
SELECT g, min(b), row_number() OVER (ORDER BY a) FROM t GROUP BY g;
