-- With a descending WITHOUT ROWID key, REINDEX put a UNIQUE index out of order.
-- Restated from https://www.sqlite.org/src/tktview?name=bba7b69f98
-- wrong-on: 3.28.0
CREATE TABLE rung(h PRIMARY KEY DESC, mark UNIQUE) WITHOUT ROWID;
INSERT INTO rung(h) VALUES(10),(20),(30),(40),(50);
REINDEX;
-- expect: 10
-- expect: 20
-- expect: 30
-- expect: 40
-- expect: 50
SELECT h FROM rung WHERE h IN (SELECT h FROM rung) AND mark IS NULL;
