-- A stored value has no JSON subtype (json1.html). The index's expression is given the new value
-- while it still has one, so the entry is not that of the row.
CREATE TABLE t(a);
CREATE INDEX quoted ON t(json_quote(a));
INSERT INTO t VALUES (json('1'));
-- expect: 'ok'
PRAGMA integrity_check;
