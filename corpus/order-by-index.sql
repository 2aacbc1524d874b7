-- An index gives the order, forwards or backwards, and no sorter runs (optoverview.html).
CREATE TABLE post(topic INT, stamp INT, body TEXT);
CREATE INDEX post_topic ON post(topic, stamp DESC);
INSERT INTO post VALUES (1, 5, 'a'), (1, 7, 'b'), (2, 6, 'c'), (1, NULL, 'd'), (NULL, 1, 'e');
-- expect-no-plan: TEMP B-TREE
SELECT body FROM post WHERE topic = 1 ORDER BY stamp LIMIT 2 OFFSET 1;
-- expect-no-plan: TEMP B-TREE
SELECT body FROM post WHERE topic IN (2, 1) ORDER BY topic DESC, stamp;
