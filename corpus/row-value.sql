-- Row values use several columns of an index at once (rowvalue.html).
CREATE TABLE diary(year INT, month INT, note TEXT);
CREATE INDEX diary_when ON diary(year, month);
INSERT INTO diary VALUES (2001, 12, 'a'), (2002, 1, 'b'), (2002, NULL, 'c'), (2003, 6, 'd');
-- expect-plan: diary_when ((year,month)>(?,?) AND (year,month)<(?,?))
SELECT note FROM diary WHERE (year, month) BETWEEN (2001, 12) AND (2003, 1);
-- expect-plan: diary_when (year=? AND month=?)
SELECT note FROM diary WHERE (year, month) IN (SELECT year + 1, month - 11 FROM diary);
-- expect-plan: diary_when (year=? AND month=?)
UPDATE diary SET (month, note) = (SELECT 2, 'e') WHERE (year, month) IS (2002, NULL);
