-- A view's avg() column had BLOB affinity, so it was not converted for a comparison with text.
-- Restated from https://www.sqlite.org/src/tktview?name=d52a29a9e6
-- wrong-on: 3.28.0
CREATE TABLE gauge(txt TEXT, val);
INSERT INTO gauge VALUES(-5,2);
CREATE VIEW summary(txt, mean) AS SELECT txt, avg(val) FROM gauge;
-- expect: '-5', 2.0
SELECT txt, mean FROM summary WHERE mean>txt;
