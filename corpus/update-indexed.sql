-- An UPDATE that changes the index it scans needs two passes (lang_update.html).
CREATE TABLE queue(id INTEGER PRIMARY KEY, rank INT, tries INT NOT NULL CHECK (tries < 9));
CREATE INDEX queue_rank ON queue(rank);
INSERT INTO queue VALUES (1, 1, 0), (2, 2, 0), (3, NULL, 8);
-- expect-plan: queue_rank (rank>?)
UPDATE queue SET rank = rank + 1 WHERE rank > 0;
-- expect-plan: INTEGER PRIMARY KEY (rowid=?)
UPDATE OR REPLACE queue SET id = 2, tries = tries + 1 WHERE id = 1;
