-- likely() returns its argument (lang_corefunc.html), and 2 IS NOT 1. Beside a window function, the
-- TRUE inside it is taken for the keyword of IS NOT TRUE.
-- expect: 1
SELECT count(*) OVER () WHERE 2 IS NOT likely(TRUE);
