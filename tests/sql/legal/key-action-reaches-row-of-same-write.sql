-- The child was inserted first, but its parent may be deleted first. The action then removes the
-- child, which changes() does not count, or fails.
-- excused-as: write-order
PRAGMA foreign_keys = 1;
CREATE TABLE t(a PRIMARY KEY, b REFERENCES t ON DELETE CASCADE) WITHOUT ROWID;
INSERT INTO t VALUES (3, 1), (1, 1);
DELETE FROM t;
CREATE TABLE u(a PRIMARY KEY, b REFERENCES u ON DELETE RESTRICT) WITHOUT ROWID;
INSERT INTO u VALUES (3, 1), (1, NULL);
-- expect-error: FOREIGN KEY
DELETE FROM u;
