-- about: the other pages of a sector are not journalled, though a write can spoil them
-- function: sqlite3PagerWrite
-- find: pPager->sectorSize > (u32)pPager->pageSize
-- replace: 0
.open file:sectors.db?psow=0&sector_size=2048
PRAGMA page_size = 512;
CREATE TABLE t(a);
CREATE TABLE u(b);
INSERT INTO u VALUES (1);
INSERT INTO t VALUES (1);
SELECT a FROM t;
