-- A parameter's value is computed when it is set.
.parameter set :a random()
CREATE TABLE t(a);
INSERT INTO t VALUES (:a);
-- expect: 1
SELECT count(*) FROM t WHERE a = :a;
.parameter set :id last_insert_rowid()
.parameter set :rows "(SELECT count(*) FROM t)"
.parameter set :sum :id+:rows
.parameter set :list 1,2
INSERT INTO t VALUES (2), (3);
-- expect: 1, 1, 2, '1,2'
SELECT :id, :rows, :sum, :list;
