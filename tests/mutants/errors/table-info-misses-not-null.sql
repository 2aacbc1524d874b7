-- about: table_info says that no column is NOT NULL
-- function: sqlite3Pragma
-- find: pCol->notNull ? 1 : 0
-- replace: 0
CREATE TABLE t(a NOT NULL);
PRAGMA table_info(t);
