-- With the Coroutines switch off, reverse_unordered_selects scans a window's sorted input
-- backwards. No application can reach that state, so `plan` must not use it.
-- excused-as: nothing
PRAGMA reverse_unordered_selects = ON;
CREATE TABLE t(a);
INSERT INTO t VALUES (1), (0);
-- expect: 0
-- expect: 1
SELECT max(a) OVER (ORDER BY a) FROM t ORDER BY 1;
