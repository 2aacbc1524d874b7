-- about: a plan that was made for one bound pattern is kept for the next
-- function: vdbeUnbind
-- find: p->expmask!=0 &&
-- replace: p->aCounter[SQLITE_STMTSTATUS_REPREPARE]==0 && p->expmask!=0 &&
-- seen-by: history, new-bindings
CREATE TABLE t(a TEXT UNIQUE);
INSERT INTO t VALUES ('ab'), ('cd');
SELECT a FROM t WHERE a GLOB 'a*' AND a <> 'c*';
