-- integrity_check gives an I/O error as a row, and leaves the transaction unable to go on.
-- excused-as: not-modelled
.open data.db
PRAGMA page_size = 512;
PRAGMA cache_size = 1;
BEGIN;
CREATE TABLE t(b UNIQUE, c);
INSERT INTO t SELECT printf('%-500d', value), printf('%-500d', 0) FROM generate_series(1, 41);
PRAGMA integrity_check;
