-- count(*) counts the entries of the smallest index that is whole (changes.html, 3.6.12).
CREATE TABLE log(level INT, message TEXT, detail TEXT);
CREATE INDEX log_level ON log(level);
CREATE INDEX log_severe ON log(level) WHERE level > 2;
INSERT INTO log VALUES (1, 'a', 'b'), (3, 'c', 'd'), (NULL, NULL, NULL);
-- expect-plan: COVERING INDEX log_level
SELECT count(*) FROM log;
