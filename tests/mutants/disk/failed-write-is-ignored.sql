-- about: a page that cannot be written counts as written
-- function: pager_write_pagelist
-- find: rc = sqlite3OsWrite(
-- replace: sqlite3OsWrite(
-- seen-by: fault, io-error
.open data.db
CREATE TABLE t(a);
INSERT INTO t VALUES (1);
