-- Inner joins are reordered, unless CROSS JOIN forbids it (queryplanner-ng.html).
-- min-version: 3.36.0
CREATE TABLE node(id INTEGER PRIMARY KEY, name TEXT UNIQUE);
CREATE TABLE edge(orig INT, dest INT, PRIMARY KEY(orig, dest));
INSERT INTO node VALUES (1, 'a'), (2, 'b'), (3, 'c');
INSERT INTO edge VALUES (1, 2), (1, 3), (2, 3), (3, NULL);
-- expect-no-plan: SCAN
SELECT n2.name FROM edge, node AS n2, node AS n1 WHERE n1.name = 'a' AND orig = n1.id AND dest = n2.id;
-- expect-plan: SCAN edge
SELECT name FROM edge CROSS JOIN node WHERE name = 'a' AND orig = id;
