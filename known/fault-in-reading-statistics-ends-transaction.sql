-- What a transaction writes is not committed before COMMIT (lang_transaction.html). If a read of
-- the statistics fails while the schema is loaded, the transaction ends and no error is returned.
-- The DELETE then succeeds, and is committed at once.
.open data.db
CREATE TABLE t(a);
INSERT INTO t VALUES (1);
ANALYZE;
.open data.db
BEGIN;
DELETE FROM t;
