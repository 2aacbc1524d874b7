-- FAIL would keep the first row, but an index's expression has stopped the statement before that.
-- excused-as: nothing
CREATE TABLE t(a INT UNIQUE);
CREATE INDEX i ON t(json('$'));
INSERT OR FAIL INTO t VALUES (3), ('3');
DELETE FROM t;
