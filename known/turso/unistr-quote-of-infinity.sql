-- unistr_quote() writes an infinity as Inf, which is no literal.
-- engine: turso
CREATE TABLE t1(a);
INSERT INTO t1 VALUES (-9e999);
-- expect: '-9.0e+999'
SELECT unistr_quote(a) FROM t1;
