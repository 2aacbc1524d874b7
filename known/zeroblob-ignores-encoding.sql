-- A blob is read as text in the database's encoding (lang_expr.html). One that comes straight from
-- zeroblob() is read as UTF-8, so the answer depends on whether the subquery is stored first.
-- min-version: 3.28.0
PRAGMA encoding = 'UTF-16le';
-- expect: '0000'
SELECT hex(trim(a, 'x')) FROM (SELECT zeroblob(2) AS a);
