-- A connection reads the schema again once another has changed it (fileformat2.html, on the schema
-- cookie). RENAME TO refuses the name of a table that another connection has dropped.
.open data.db
CREATE TABLE t(a);
CREATE TABLE u(b);
.connection 1
.open data.db
DROP TABLE u;
.connection 0
ALTER TABLE t RENAME TO u;
-- expect: 'u'
SELECT name FROM sqlite_master;
