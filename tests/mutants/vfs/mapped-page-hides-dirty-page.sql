-- about: within a write transaction, a page is taken from the memory map though the cache has changed it
-- function: getPageMMap
-- find: pPg = sqlite3PagerLookup(pPager, pgno);
-- replace:
.open mapped.db
CREATE TABLE t(a);
CREATE TABLE last(b);
PRAGMA mmap_size = 1000000;
BEGIN;
INSERT INTO t VALUES (1);
SELECT a FROM t;
