-- A long VALUES list is one co-routine, not a compound.
-- min-version: 3.46.0
CREATE TABLE unit(name TEXT, factor REAL);
INSERT INTO unit VALUES ('km', 1000), ('m', 1);
-- expect-plan: VALUES CLAUSE
SELECT column1 * factor FROM (VALUES (2, 'km'), (3, 'm'), (4, NULL)) LEFT JOIN unit ON name = column2;
