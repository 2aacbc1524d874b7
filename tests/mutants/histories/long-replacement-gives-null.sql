-- about: replace() returns NULL past the limit on length
-- function: replaceFunc
-- find: sqlite3_result_error_toobig(context);
-- replace: ;
-- seen-by: history, limits
SELECT length(replace('aaaaaaaaaa', 'a', 'bbbbbbbbbb')) AS n;
