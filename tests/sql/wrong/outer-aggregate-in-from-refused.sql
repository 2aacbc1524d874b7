-- An outer query's aggregate was refused as a misuse in the FROM of a subquery.
-- wrong-on: 3.41.1
CREATE TABLE fee(who TEXT, amt INT);
INSERT INTO fee VALUES ('al', 2), ('al', 9), ('cy', 1);
-- expect: 'al'
SELECT who FROM fee GROUP BY who HAVING (SELECT s > 5 FROM (SELECT sum(amt) AS s));
