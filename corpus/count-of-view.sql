-- count(*) of a UNION ALL becomes a sum of counts.
-- min-version: 3.42.0
CREATE TABLE inbox(id INT);
CREATE TABLE archive(id INT);
CREATE VIEW everything AS SELECT id FROM inbox UNION ALL SELECT id FROM archive;
INSERT INTO inbox VALUES (1), (NULL);
INSERT INTO archive VALUES (1);
-- expect-plan: SCALAR SUBQUERY
SELECT count(*) FROM everything;
