-- UPDATE missed rows when a row-value IN used a unique index that includes the rowid.
-- Restated from case 34.1 of SQLite's test/rowvalue.test (3.53.4) and
-- https://sqlite.org/forum/forumpost/b9647a113b465950
-- wrong-on: 3.28.0 3.30.1 3.31.1 3.34.0 3.36.0 3.37.2 3.38.2 3.39.1 3.39.2 3.40.0 3.40.1 3.41.1 3.42.0 3.44.2 3.46.0 3.49.1
CREATE TABLE job(jid INTEGER, lane INTEGER, done TEXT, pad, PRIMARY KEY(jid), UNIQUE(lane, jid));
INSERT INTO job(jid, lane) VALUES(1,3),(2,2),(3,8),(4,4);
UPDATE job SET done='y' WHERE (jid, lane) IN (SELECT jid, lane FROM job);
-- expect: 1, 'y'
-- expect: 2, 'y'
-- expect: 3, 'y'
-- expect: 4, 'y'
SELECT jid, done FROM job;
