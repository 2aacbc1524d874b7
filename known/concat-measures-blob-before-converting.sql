-- concat() joins the text of its arguments (lang_corefunc.html). In a UTF-16 database it takes a
-- blob's length from before the conversion, and adds a NUL.
-- min-version: 3.44.0
PRAGMA encoding = 'UTF-16le';
-- expect: 4
SELECT octet_length(concat(x'6100', 'b'));
