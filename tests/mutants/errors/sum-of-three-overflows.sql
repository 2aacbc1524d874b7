-- about: sum() of three or more integers fails as if it had overflowed
-- function: sumFinalize
-- find: if( p->approx ){
-- replace: if( p->cnt>=3 && !p->approx ){ sqlite3_result_error(context,"integer overflow",-1); }else if( p->approx ){
CREATE TABLE t(a INT);
INSERT INTO t VALUES (1), (2), (3);
SELECT count(*) FROM t;
SELECT sum(a) FROM t;
