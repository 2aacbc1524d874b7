-- When a moving frame starts with an empty string, group_concat() leaves out the separator after it
-- (lang_aggfunc.html). With EXCLUDE NO OTHERS, which is the default, it does not.
-- min-version: 3.28.0
CREATE TABLE line(pos INTEGER PRIMARY KEY, word TEXT);
INSERT INTO line VALUES (1, 'x'), (2, ''), (3, 'a');
-- expect: 'x'
-- expect: 'x,'
-- expect: ',a'
SELECT group_concat(word) OVER (ORDER BY pos ROWS 1 PRECEDING) FROM line;
