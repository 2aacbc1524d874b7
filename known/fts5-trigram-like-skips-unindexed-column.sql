-- An UNINDEXED column can be tested like any other (fts5.html). LIKE asks the trigram index for it,
-- and finds nothing.
-- min-version: 3.34.0
CREATE VIRTUAL TABLE f USING fts5(a, b UNINDEXED, tokenize=trigram);
INSERT INTO f VALUES (1, 'abc');
-- expect: 'abc'
SELECT b FROM f WHERE b LIKE 'abc%';
