-- about: a cursor that was moved aside comes back one row on
-- function: btreeRestoreCursorPosition
-- find: pCur->nKey, 0
-- replace: pCur->nKey + !pCur->pKey, 0
-- seen-by: history, pause
CREATE TABLE t(a);
INSERT INTO t VALUES (1), (2), (3);
SELECT a FROM t;
