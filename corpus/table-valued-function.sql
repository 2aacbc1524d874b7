-- A table-valued function's arguments come from the tables before it (vtab.html, json1.html).
CREATE TABLE doc(id INT, body TEXT);
CREATE INDEX doc_kind ON doc(json_extract(body, '$.kind'));
INSERT INTO doc VALUES (1, '{"kind":"a","tags":[1,2]}'), (2, '{"kind":"b","tags":[]}');
-- expect-plan: doc_kind (<expr>=?)
-- expect-plan: VIRTUAL TABLE INDEX
SELECT doc.id, value FROM doc, json_each(body, '$.tags') WHERE json_extract(body, '$.kind') = 'a';
