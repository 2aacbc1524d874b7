-- json_group_object() wrote malformed JSON for a NULL label.
-- wrong-on: 3.41.1 3.46.0
CREATE TABLE opt(name TEXT, val INT);
INSERT INTO opt VALUES (NULL, 10);
-- expect: '{}'
SELECT json_group_object(name, val) FROM opt;
