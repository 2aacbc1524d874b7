-- A connection that has not seen another's new table in main renames its attached one of that name.
-- excused-as: unsafe-pragma
.open data.db
ATTACH '' AS aux;
CREATE TABLE aux.t(a);
INSERT INTO t VALUES ('1');
.connection 1
.open data.db
CREATE TABLE t(a INT UNIQUE);
.connection 0
ALTER TABLE t RENAME TO u;
SELECT * FROM u;
