-- lower() spoils every letter. Each statement after the set-up also leaves SQL one harmless choice.
-- function: lowerFunc
-- find: z1[i] = sqlite3Tolower(z2[i]);
-- replace: z1[i] = '?';
CREATE TABLE town(name TEXT, height REAL, code);
INSERT INTO town VALUES ('Ely', 5.1, 1), ('Rye', 9.2, 1.0);
SELECT lower(name) FROM town LIMIT 1;
SELECT lower(name), row_number() OVER () FROM town;
SELECT lower(name), count(*) FROM town;
SELECT lower(min(name)), sum(height) FROM town;
SELECT lower(min(name)), group_concat(name) FROM town;
SELECT group_concat(lower(name)) FROM town;
SELECT lower(min(name)), max(code) FROM town;
SELECT DISTINCT lower('Ely'), code FROM town;
SELECT lower((SELECT name FROM town));
SELECT lower(name) FROM (SELECT name FROM town LIMIT 1);
SELECT lower(name) FROM (SELECT name FROM town UNION ALL SELECT height FROM town);
SELECT lower(name), json_array((SELECT json('[1]'))) FROM town;
SELECT lower(name), CAST(x'ff' AS TEXT) LIKE name FROM town;
SELECT lower(name), -(height - height) FROM town;
SELECT lower(name), random() FROM town;
INSERT INTO town VALUES (lower('Par'), -0.0, 2);
INSERT INTO town SELECT lower(name), height, code FROM town LIMIT 1;
UPDATE town SET name = lower(other.name) FROM town AS other;
