-- about: a direct read of an overflow page leaves its header in the value
-- function: accessPayload
-- find: memcpy(aWrite, aSave, 4);
-- replace:
.open big.db
CREATE TABLE t(a);
INSERT INTO t VALUES (replace(hex(zeroblob(10000)), '0', 'x'));
.open big.db
SELECT length(a), a = replace(hex(zeroblob(10000)), '0', 'x') FROM t;
