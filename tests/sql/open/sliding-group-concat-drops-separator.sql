-- When a moving frame starts with an empty string, group_concat() leaves out the separator after it
-- (lang_aggfunc.html). With EXCLUDE NO OTHERS, which is the default, it does not.
-- wrong-on: 3.28.0 3.30.1 3.31.1 3.34.0 3.36.0 3.37.2 3.38.2 3.39.1 3.39.2 3.40.0 3.41.1 3.42.0 3.44.2 3.46.0 3.49.1 3.50.4 3.51.2 3.52.0 3.54.1
CREATE TABLE line(pos INTEGER PRIMARY KEY, word TEXT);
INSERT INTO line VALUES (1, 'x'), (2, ''), (3, 'a');
-- expect: 'x'
-- expect: 'x,'
-- expect: ',a'
SELECT group_concat(word) OVER (ORDER BY pos ROWS 1 PRECEDING) FROM line;
