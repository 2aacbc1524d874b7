-- A connection that has not seen another's new table in main drops its attached one of that name.
-- The one in main keeps its index.
-- excused-as: nothing
.open data.db
ATTACH '' AS aux;
CREATE TABLE aux.t(a);
.connection 1
.open data.db
CREATE TABLE t(a);
CREATE INDEX i ON t(a);
.connection 0
DROP TABLE t;
.open data.db
