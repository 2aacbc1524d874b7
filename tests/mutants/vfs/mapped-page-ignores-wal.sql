-- about: a page is taken from the memory map though the log has a newer one
-- function: getPageMMap
-- find: bMmapOk && iFrame==0
-- replace: bMmapOk
.open mapped.db
CREATE TABLE t(a);
CREATE TABLE last(b);
PRAGMA journal_mode = WAL;
PRAGMA mmap_size = 1000000;
INSERT INTO t VALUES (1);
SELECT a FROM t;
