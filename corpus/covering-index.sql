-- An index that holds every column needed spares the table (optoverview.html).
CREATE TABLE fruit(name TEXT, state TEXT, price REAL, note TEXT);
CREATE INDEX fruit_all ON fruit(name, state, price);
INSERT INTO fruit VALUES ('fig', 'CA', 1, 'x'), ('fig', 'NC', 1.5, 'y'), ('pear', NULL, 2, 'z');
-- expect-plan: COVERING INDEX fruit_all (name=?)
SELECT rowid, price FROM fruit WHERE name = 'fig';
-- expect-plan: USING INDEX fruit_all (name=?)
SELECT note FROM fruit WHERE name = 'fig' AND price > 1;
