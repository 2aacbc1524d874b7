-- Rows stored before ADD COLUMN take its default, in indexes too (lang_altertable.html).
-- min-version: 3.37.2
CREATE TABLE gauge(id INTEGER PRIMARY KEY, raw ANY) STRICT;
INSERT INTO gauge VALUES (1, '1'), (2, 1.0);
ALTER TABLE gauge ADD COLUMN scale REAL DEFAULT 2;
INSERT INTO gauge VALUES (3, 1, 0.5);
CREATE INDEX gauge_scale ON gauge(scale, raw);
-- expect-plan: gauge_scale (scale=? AND raw=?)
SELECT id, scale FROM gauge WHERE scale = 2 AND raw = 1;
