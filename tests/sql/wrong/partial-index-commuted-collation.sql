-- cs<=ci was taken to imply ci>=cs, which has another collation.
-- Restated from https://www.sqlite.org/src/tktview?name=767a8cbc6d
-- wrong-on: 3.28.0
CREATE TABLE pair(ci COLLATE NOCASE, cs);
CREATE INDEX pair_ge ON pair(1) WHERE ci>=cs;
INSERT INTO pair VALUES('m','N');
-- expect: 'm', 'N'
SELECT ci, cs FROM pair WHERE cs<=ci;
