-- A Bloom filter spares lookups that would find nothing (changes.html, 3.38.0).
-- min-version: 3.38.2
CREATE TABLE fact(dim INT, amount INT);
CREATE TABLE dim(id INT, colour TEXT);
CREATE INDEX dim_id ON dim(id);
INSERT INTO fact VALUES (1, 10), (2, 20), (3, 30), (NULL, 40);
INSERT INTO dim VALUES (1, 'red'), (2, 'blue');
ANALYZE;
UPDATE sqlite_stat1 SET stat = CASE tbl WHEN 'fact' THEN '1000000' ELSE '1000 1' END;
ANALYZE sqlite_master;
-- expect-plan: BLOOM FILTER ON dim
SELECT amount FROM fact CROSS JOIN dim ON id = fact.dim WHERE colour = 'red';
