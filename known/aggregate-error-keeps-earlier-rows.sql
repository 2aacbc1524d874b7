-- A statement that fails changes nothing (lang_conflict.html). In a transaction, an UPDATE whose
-- sum() overflows on the second row keeps what it did to the first.
CREATE TABLE t(a);
INSERT INTO t VALUES (1), (2);
CREATE TABLE u(b);
INSERT INTO u VALUES (9223372036854775804), (0);
-- expect-error: integer overflow
UPDATE t SET a = (SELECT sum(b + t.a) FROM u);
BEGIN;
-- expect-error: integer overflow
UPDATE t SET a = (SELECT sum(b + t.a) FROM u);
-- expect: (1), (2)
SELECT a FROM t;
