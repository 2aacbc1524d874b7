-- An early date does not survive the trip through julianday().
-- Restated from https://sqlite.org/forum/forumpost/eaa0a09786c6368b
-- wrong-on: 3.28.0 3.30.1 3.31.1 3.34.0 3.36.0 3.37.2 3.38.2 3.39.1 3.39.2 3.40.0 3.41.1 3.42.0 3.44.2 3.46.0
CREATE TABLE era(began TEXT);
INSERT INTO era VALUES ('0300-03-01'), ('0200-03-01'), ('0100-03-01');
-- expect: '0300-03-01', '0300-03-01'
-- expect: '0200-03-01', '0200-03-01'
-- expect: '0100-03-01', '0100-03-01'
SELECT began, date(julianday(began)) FROM era;
