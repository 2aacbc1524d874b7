-- A subquery that cannot be flattened yields its rows one at a time (optoverview.html).
CREATE TABLE event(stamp INT UNIQUE, kind TEXT);
INSERT INTO event VALUES (1, 'a'), (2, 'b'), (3, 'a'), (4, NULL);
-- expect-plan: CO-ROUTINE
SELECT upper(kind) FROM (SELECT kind FROM event ORDER BY stamp DESC LIMIT 3) WHERE kind > '';
