-- Taking rows out of a sum of reals may round otherwise than adding up the frame anew
-- (lang_aggfunc.html, windowfunctions.html).
-- excused-as: inexact-sum
CREATE TABLE step(day INTEGER PRIMARY KEY, km REAL);
INSERT INTO step VALUES (1, 1e300), (2, 1e150), (3, 1.0), (4, 2.0);
SELECT day, total(km) OVER (ORDER BY day ROWS 1 PRECEDING) FROM step WHERE day > 0;
