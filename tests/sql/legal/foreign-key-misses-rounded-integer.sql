-- datatype3.html 4.2: a comparison converts a value only if that loses nothing. So an integer need
-- not find the REAL key that it was rounded to.
-- excused-as: undocumented
PRAGMA foreign_keys = ON;
CREATE TABLE parent(id REAL UNIQUE);
CREATE TABLE child(id REFERENCES parent(id));
INSERT INTO parent VALUES (9007199254740993);
INSERT INTO child VALUES (9007199254740993);
SELECT count(*) FROM child;
