-- A connection that has not seen another's new table in main still writes to its attached one of
-- that name, so a reader of main is not in its way.
-- excused-as: nothing
.open data.db
ATTACH '' AS aux;
CREATE TABLE aux.t(a);
INSERT INTO t VALUES (1);
.connection 1
.open data.db
CREATE TABLE t(b);
BEGIN;
SELECT b FROM t;
.connection 0
DELETE FROM t;
