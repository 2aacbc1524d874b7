-- A file's name may hold what starts a parameter in SQL.
.open :memory:
SELECT 1;
.open a$b?c@d.db
CREATE TABLE t(a);
.op "a\044b?c@d.db";
-- expect: 1
SELECT count(*) FROM sqlite_master;
