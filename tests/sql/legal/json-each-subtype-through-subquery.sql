-- A value may or may not still count as JSON after a subquery (json1.html).
-- excused-as: json-subtype
CREATE TABLE page(doc TEXT);
INSERT INTO page VALUES ('[[1]]');
SELECT 1 FROM (SELECT value AS part FROM page, json_each(doc)) WHERE json_array(part) = '[[1]]';
