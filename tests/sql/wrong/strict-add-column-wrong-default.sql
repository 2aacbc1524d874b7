-- ADD COLUMN gave the rows of a STRICT table a default of the wrong type.
-- wrong-on: 3.41.1
CREATE TABLE jar(n INT) STRICT;
INSERT INTO jar VALUES (2);
-- expect-error: type mismatch
ALTER TABLE jar ADD COLUMN lid INT DEFAULT 'tin';
-- expect: 2
SELECT * FROM jar;
