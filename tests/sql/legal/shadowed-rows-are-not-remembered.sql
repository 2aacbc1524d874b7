-- What a connection reads from its attached table says nothing of the namesake that another has
-- since made in main, so those are not the rows that the file must have when it is opened again.
-- excused-as: nondeterministic
.open data.db
ATTACH '' AS aux;
CREATE TABLE aux.t(a);
INSERT INTO t VALUES (1);
.connection 1
.open data.db
CREATE TABLE t(a);
INSERT INTO t VALUES (random() > 0), (2);
.connection 0
SELECT a FROM t;
.open data.db
