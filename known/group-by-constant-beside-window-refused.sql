-- An integer in GROUP BY or ORDER BY names a result column (lang_select.html). If the one names a
-- constant and the other a window call, the call is refused as a misuse.
-- expect: 1, 1
SELECT 1, count(*) OVER () GROUP BY 1 ORDER BY 2;
