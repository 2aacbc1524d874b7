-- An index serves only comparisons under its own collation (datatype3.html).
CREATE TABLE login(name TEXT, code TEXT COLLATE RTRIM);
CREATE INDEX login_name ON login(name COLLATE NOCASE);
CREATE INDEX login_code ON login(code);
INSERT INTO login VALUES ('Ann', 'x '), ('ann', 'x'), ('Bob', 'y');
-- expect-plan: login_name (name=?)
SELECT code FROM login WHERE name = 'ANN' COLLATE NOCASE;
-- expect-no-plan: login_name
SELECT code FROM login WHERE name = 'ann';
-- expect-plan: login_code (code=?)
SELECT name FROM login WHERE code = 'x  ';
