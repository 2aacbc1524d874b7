-- A compound compares under the collation of its first arm that has one (lang_select.html). Four
-- arms are merged in pairs, and the second pair goes by its own.
CREATE TABLE plain(a);
CREATE TABLE folded(a COLLATE NOCASE);
INSERT INTO folded VALUES ('a'), ('A');
-- expect: (1), ('A'), ('a')
SELECT 1 UNION SELECT * FROM plain UNION SELECT * FROM folded UNION SELECT 1;
