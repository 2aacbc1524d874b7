-- Lookups and ranges on the rowid, with values of other types (queryplanner.html).
CREATE TABLE ticket(id INTEGER PRIMARY KEY, title TEXT);
INSERT INTO ticket VALUES (-1, 'old'), (2, 'two'), (3, 'three'), (9223372036854775807, 'last');
-- expect-plan: INTEGER PRIMARY KEY (rowid=?)
SELECT title FROM ticket WHERE id IN ('2', 3.0, NULL);
-- expect-plan: INTEGER PRIMARY KEY (rowid>? AND rowid<?)
SELECT title FROM ticket WHERE rowid > -1.5 AND rowid <= 2.5 ORDER BY id DESC;
