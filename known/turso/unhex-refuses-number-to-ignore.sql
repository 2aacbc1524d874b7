-- unhex() gives NULL if its second argument is a number.
-- engine: turso
CREATE TABLE t0(b);
INSERT INTO t0 VALUES (9007199254740993);
-- expect: x'9007199254740993'
SELECT unhex(b, 1) FROM t0;
