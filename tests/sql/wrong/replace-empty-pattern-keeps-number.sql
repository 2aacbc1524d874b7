-- replace() with an empty pattern returns its numeric argument, not text.
-- Restated from https://sqlite.org/forum/forumpost/3776b48e71
-- wrong-on: 3.28.0 3.30.1 3.31.1 3.34.0 3.36.0 3.37.2 3.38.2 3.39.1 3.39.2 3.40.0 3.41.1 3.42.0 3.44.2
CREATE TABLE code(n INTEGER);
INSERT INTO code VALUES (42);
-- expect: 'text'
SELECT typeof(replace(n, '', '-')) FROM code;
