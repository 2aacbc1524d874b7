-- Beside a RIGHT JOIN, ON may not read a later table. SQLite overlooks that where it drops the
-- operand unread, and then no rule says at which join the condition holds.
-- excused-as: nothing
CREATE TABLE empty(a);
CREATE TABLE t(b);
INSERT INTO t DEFAULT VALUES;
SELECT later.a AS x FROM empty, t ON x IN (), empty AS later RIGHT JOIN t AS u;
SELECT b AS x FROM t JOIN empty ON x IN () RIGHT JOIN empty AS later;
