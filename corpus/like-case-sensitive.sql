-- With case_sensitive_like, LIKE uses a BINARY index (optoverview.html).
PRAGMA case_sensitive_like = 1;
CREATE TABLE tag(label TEXT PRIMARY KEY);
INSERT INTO tag VALUES ('Red'), ('red'), ('ree'), ('re');
-- expect-plan: (label>? AND label<?)
SELECT label FROM tag WHERE label LIKE 're_';
