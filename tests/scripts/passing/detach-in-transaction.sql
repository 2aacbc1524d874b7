-- Following an ATTACH takes no lock on a new database, which would keep it from being detached.
BEGIN;
ATTACH 'new.db' AS other;
DETACH other;
-- expect: 1
SELECT count(*) FROM pragma_database_list;
