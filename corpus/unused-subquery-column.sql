-- A subquery's column that nothing reads is not computed.
-- min-version: 3.42.0
CREATE TABLE photo(album INT, pixels BLOB);
CREATE INDEX photo_album ON photo(album);
INSERT INTO photo VALUES (1, x'00'), (2, x'ff'), (2, NULL);
-- expect-no-plan: SCALAR SUBQUERY
SELECT sum(album) FROM (SELECT album, (SELECT max(pixels) FROM photo) FROM photo UNION ALL SELECT album, 0 FROM photo);
