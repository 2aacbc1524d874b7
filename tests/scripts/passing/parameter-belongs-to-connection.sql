-- The shell keeps parameters in a temporary table of each connection.
.parameter set :a 5
.connection 1
.parameter set :a 6
.connection 0
-- expect: 5
SELECT :a;
BEGIN;
.parameter clear
ROLLBACK;
-- expect: 5
SELECT :a;
.parameter set :a 7
.open :memory:
-- expect: NULL
SELECT :a;
