-- A GLOB pattern with a fixed prefix becomes a range on a BINARY index (optoverview.html).
CREATE TABLE file(path TEXT UNIQUE, bytes INT);
INSERT INTO file VALUES ('src/a.c', 1), ('src/b.h', 2), ('src0', 3), ('SRC/c.c', 4);
-- expect-plan: (path>? AND path<?)
SELECT bytes FROM file WHERE path GLOB 'src/*.[ch]';
