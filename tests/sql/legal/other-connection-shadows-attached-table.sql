-- A connection finds a name in its attached database, and so has no cause to see that another has
-- since made a table of that name in main.
-- excused-as: nothing
.open data.db
ATTACH '' AS aux;
CREATE TABLE aux.t(a);
INSERT INTO t VALUES (1);
.connection 1
.open data.db
CREATE TABLE t(a);
.connection 0
SELECT a FROM t;
