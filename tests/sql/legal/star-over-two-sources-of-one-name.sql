-- SQLite spells s.* out as s.a twice, and both then name the first s. What such a star means is
-- not documented, so it gets only the checks that go by its text.
-- excused-as: nothing
CREATE TABLE t(a);
INSERT INTO t VALUES (1), (0);
SELECT s.* FROM t, t AS s, t AS s USING (a) WHERE 1;
