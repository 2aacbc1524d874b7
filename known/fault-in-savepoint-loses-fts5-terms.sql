-- A statement that fails is undone, or else its transaction is (lang_transaction.html). If memory
-- runs out as the UPDATE starts, the earlier rows stay and their terms are lost from the index.
.open data.db
CREATE VIRTUAL TABLE f USING fts5(a);
CREATE TABLE t(a UNIQUE);
BEGIN;
INSERT INTO f VALUES ('x'), ('y');
UPDATE t SET a = 1;
