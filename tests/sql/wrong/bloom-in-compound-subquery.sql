-- One arm of a UNION ALL under IN left its values out of the Bloom filter.
-- Restated from case 5.2 of SQLite's test/bloom1.test (3.53.4)
-- wrong-on: 3.49.1
CREATE TABLE feed(f);
CREATE TABLE host(h);
INSERT INTO feed VALUES(1);
INSERT INTO host VALUES(2);
-- expect: 2
SELECT h FROM host WHERE 'k' IN (SELECT 'k' FROM (SELECT 'z' FROM feed ORDER BY 1) UNION ALL SELECT 'k');
