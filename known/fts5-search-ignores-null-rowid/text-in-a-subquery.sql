-- No rowid equals the text 'a' (datatype3.html). Beside a search, any rowid but an integer is
-- ignored.
-- min-version: 3.51.0
CREATE VIRTUAL TABLE f USING fts5(a);
INSERT INTO f VALUES (1);
-- expect: no rows
SELECT * FROM f WHERE f = 1 AND rowid IN (SELECT 'a');
