-- Connections that share a cache see each other's rows, and take no locks on a file.
.open file:one?mode=memory&cache=shared
CREATE TABLE t(a);
.connection 1
.open file:one?mode=memory&cache=shared
INSERT INTO t VALUES (1);
.connection 0
-- expect: 1
SELECT a FROM t WHERE a > 0;
