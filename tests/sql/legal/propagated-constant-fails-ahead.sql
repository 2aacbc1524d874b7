-- The constant takes the column's place, and abs() of it overflows although there is no row.
-- excused-as: unchecked
CREATE TABLE reading(id INTEGER PRIMARY KEY);
SELECT * FROM (VALUES (1) UNION ALL SELECT abs(id) FROM reading WHERE -9223372036854775808 = rowid)
WHERE column1;
SELECT count(*) FROM reading;
