-- The order of a subquery satisfies the outer ORDER BY.
-- min-version: 3.49.1
CREATE TABLE vote(town TEXT, party INT);
CREATE INDEX vote_town ON vote(town);
INSERT INTO vote VALUES ('b', 1), ('a', 1), ('b', 2), (NULL, 3);
-- expect-no-plan: TEMP B-TREE FOR ORDER BY
SELECT * FROM (SELECT town, count(*) AS n FROM vote GROUP BY town ORDER BY town LIMIT 5)
WHERE n > 0 ORDER BY town;
