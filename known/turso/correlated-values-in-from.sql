-- VALUES in a subquery's FROM cannot read the row that is being updated.
-- engine: turso
CREATE TABLE t0(c);
UPDATE t0 SET c = EXISTS (SELECT s9.c FROM (VALUES (c)) AS s9);
