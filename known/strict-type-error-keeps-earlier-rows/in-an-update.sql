-- ABORT undoes the whole statement (lang_conflict.html). In a transaction, an UPDATE that meets a
-- STRICT type error leaves the rows that it changed before.
-- min-version: 3.37.0
CREATE TABLE t(a ANY, b INTEGER) STRICT;
INSERT INTO t(a) VALUES (1), ('a');
BEGIN;
-- expect-error: cannot store TEXT
UPDATE t SET b = a;
-- expect: 0
SELECT count(b) FROM t;
