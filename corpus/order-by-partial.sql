-- An index gives the first terms of the order, and small sorts do the rest (optoverview.html).
-- min-version: 3.46.0
CREATE TABLE entry(page INT, line INT, word TEXT);
CREATE INDEX entry_page ON entry(page, word, line);
INSERT INTO entry VALUES (2, 1, 'a'), (1, 9, 'b'), (1, 3, 'c'), (2, NULL, 'd');
-- expect-plan: INDEX entry_page
-- expect-plan: TEMP B-TREE FOR LAST TERM OF ORDER BY
SELECT word FROM entry ORDER BY page, line DESC LIMIT 3;
