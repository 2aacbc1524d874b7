-- With STAT4 the planner evaluates a constant as it compiles, so its error comes before any row.
-- excused-as: unchecked
CREATE TABLE parcel(label);
CREATE INDEX parcel_label ON parcel(label);
INSERT INTO parcel DEFAULT VALUES;
ANALYZE;
SELECT label FROM parcel WHERE label = json_quote(x'35');
SELECT label FROM parcel WHERE label = abs(-9223372036854775808) LIMIT 0;
DELETE FROM parcel WHERE label > json('{');
