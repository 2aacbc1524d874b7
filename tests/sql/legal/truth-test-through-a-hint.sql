-- No page says whether TRUE is still a keyword to IS from within likely().
-- excused-as: FAILS nothing
SELECT count(*) OVER () WHERE 2 IS NOT likely(TRUE);
