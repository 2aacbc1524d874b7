-- CAST brings an affinity that its value, as a literal, would lack (datatype3.html).
-- excused-as: nothing
CREATE TABLE note(body);
INSERT INTO note VALUES ('7');
-- expect: '7'
SELECT body FROM note WHERE body = CAST(7 AS INTEGER);
