-- The shell opens the file of a closed connection again when it is next used.
.open data.db
CREATE TABLE t(a);
.connection 1
.connection close 0
.connection 0
-- expect: 0
SELECT count(*) FROM t;
