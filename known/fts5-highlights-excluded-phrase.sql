-- highlight() marks the phrases that match (fts5.html). It also marks one that stands after NOT,
-- if no row has the phrase before that.
CREATE VIRTUAL TABLE t USING fts5(a);
INSERT INTO t VALUES ('a b');
-- expect: '[a] b'
SELECT highlight(t, 0, '[', ']') FROM t WHERE t MATCH '(x NOT b) OR a';
