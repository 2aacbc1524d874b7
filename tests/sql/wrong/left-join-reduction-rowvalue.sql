-- <> on row values can be true for a NULL row, yet it made a LEFT JOIN an inner one.
-- Restated from https://sqlite.org/src/tktview?name=02aa2bd02f
-- wrong-on: 3.28.0 3.30.1
CREATE TABLE parent(p);
CREATE TABLE child(c);
INSERT INTO parent VALUES(4);
-- expect: 4, NULL
SELECT p, c FROM parent LEFT JOIN child WHERE (c,'a')<>(NULL,'b');
