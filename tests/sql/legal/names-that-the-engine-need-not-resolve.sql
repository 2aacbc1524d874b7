-- Each is rightly rejected, though a name in it looks as if it resolved.
-- excused-as: unchecked
-- min-version: 3.39.0
CREATE TABLE t(a);
-- A table-valued function has a rowid too.
-- expect-error: rowid
SELECT * FROM json_each('[1]'), t WHERE rowid;
-- expect-error: does not match any column
SELECT 1 UNION ALL SELECT * FROM t ORDER BY 1, elsewhere.a;
