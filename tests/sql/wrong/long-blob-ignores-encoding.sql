-- A blob long enough for the overflow cache is decoded as UTF-8 in a UTF-16 database.
-- Restated from https://sqlite.org/bugs/forumpost/48c64d8bab
-- wrong-on: 3.52.0
PRAGMA encoding = 'UTF-16be';
CREATE TABLE scan(img);
INSERT INTO scan VALUES (CAST(printf('%.3000c', 'k') AS BLOB));
-- expect: 3000
SELECT length(CAST(img AS TEXT)) FROM scan;
