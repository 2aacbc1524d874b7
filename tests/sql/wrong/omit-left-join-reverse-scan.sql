-- Once an unused LEFT JOIN was left out, the wrong loop ran backwards for DESC.
-- Restated from case 13.1 of SQLite's test/join2.test (3.53.4) and
-- https://sqlite.org/forum/forumpost/8a1e467e905b8d27
-- wrong-on: 3.28.0 3.30.1 3.31.1 3.34.0 3.36.0 3.37.2 3.38.2 3.39.1 3.39.2 3.40.0 3.40.1 3.41.1 3.42.0 3.44.2 3.46.0
CREATE TABLE topic(tid INTEGER PRIMARY KEY, icon INT);
CREATE TABLE reply(topic_id INT, rid INTEGER PRIMARY KEY);
CREATE TABLE icons(iid INTEGER PRIMARY KEY);
INSERT INTO topic VALUES(7,1);
INSERT INTO reply VALUES(7,10),(7,20),(7,30);
-- expect: 7, 30
SELECT tid, rid FROM (topic LEFT JOIN icons ON iid=icon) JOIN reply ON topic_id=tid WHERE tid=7 ORDER BY rid DESC LIMIT 1;
