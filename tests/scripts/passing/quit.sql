-- Nothing after .quit is read.
SELECT 1;
.quit
notes that are not SQL
