-- The pragma changes what LIKE means, after an index that relies on it was filled (pragma.html,
-- deterministic.html).
-- excused-as: unsafe-pragma
CREATE TABLE tag(label TEXT, n INTEGER);
CREATE INDEX tag_r ON tag(n) WHERE label LIKE 'r%';
INSERT INTO tag VALUES ('RED', 1);
PRAGMA case_sensitive_like = ON;
SELECT n FROM tag WHERE label LIKE 'r%' AND n = 1;
