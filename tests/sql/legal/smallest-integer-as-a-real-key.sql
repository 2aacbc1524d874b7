-- An INTEGER PRIMARY KEY takes any real that converts without loss (lang_createtable.html), even
-- the one value that INTEGER affinity leaves a real.
-- excused-as: undocumented
CREATE TABLE t(a INTEGER PRIMARY KEY);
INSERT INTO t VALUES (-9223372036854775808.0);
-- expect: 'integer'
SELECT typeof(a) FROM t;
