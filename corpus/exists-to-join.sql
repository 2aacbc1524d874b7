-- EXISTS becomes a join that stops at its first match.
-- min-version: 3.51.2
CREATE TABLE author(id INT, name TEXT);
CREATE TABLE paper(author INT, year INT);
CREATE INDEX paper_author ON paper(author);
INSERT INTO author VALUES (1, 'a'), (2, 'b'), (NULL, 'c');
INSERT INTO paper VALUES (1, 1999), (1, 2005), (1, 2006), (2, 1980);
-- expect-no-plan: SUBQUERY
SELECT name FROM author WHERE EXISTS (SELECT 1 FROM paper WHERE paper.author = id AND year > 2000);
