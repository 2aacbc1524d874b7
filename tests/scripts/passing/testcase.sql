-- A test in the shell's own format.
CREATE TABLE pot(n);
INSERT INTO pot VALUES (3);
.testcase 10
SELECT n + 1 FROM pot;
.check 4
.nullvalue none
.separator ,
.testcase 20
SELECT n, NULL, 0.5 FROM pot;
.print and then
SELECT 'a b';
.check --keep "3,none,0.5\nand then\na b"
.check --keep "#,n[m-o]?e,* a b"
.check --keep --notglob 4
.check <<END
3,none,0.5
and then
a b
END
.testcase 30
SELECT missing FROM pot;
.check "Parse error near line 1: no such column: missing"
