-- json() leaves a double quote inside a single-quoted string unescaped, so its output is not JSON.
-- Restated from https://sqlite.org/forum/forumpost/ddcad3e884
-- wrong-on: 3.42.0
CREATE TABLE conf(raw TEXT);
INSERT INTO conf VALUES ('{title:''the "big" one''}');
-- expect: '{"title":"the \"big\" one"}'
SELECT json(raw) FROM conf;
