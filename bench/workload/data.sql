-- A shop's database, for the slow queries of bench/scale.sh.
CREATE TABLE customer(id INTEGER PRIMARY KEY, name TEXT, region INT);
CREATE TABLE orders(id INTEGER PRIMARY KEY, customer INT REFERENCES customer, day TEXT, total REAL,
                    status TEXT);
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i+1 FROM n WHERE i<5000) INSERT INTO customer SELECT i,'c'||i,i%17 FROM n;
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i+1 FROM n WHERE i<100000) INSERT INTO orders SELECT i,(i*7919)%5000+1,date('2024-01-01','+'||(i%700)||' days'),(i*31%1000)/4.0,CASE i%5 WHEN 0 THEN 'open' ELSE 'paid' END FROM n;
CREATE INDEX oc ON orders(customer);
