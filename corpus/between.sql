-- BETWEEN becomes a pair of range terms (optoverview.html).
CREATE TABLE price(item TEXT, cents NUMERIC);
CREATE INDEX price_cents ON price(cents DESC);
INSERT INTO price VALUES ('a', 10), ('b', 20.5), ('c', '30'), ('d', 'free'), ('e', NULL);
-- expect-plan: price_cents (cents>? AND cents<?)
SELECT item FROM price WHERE cents BETWEEN 10 AND '30';
