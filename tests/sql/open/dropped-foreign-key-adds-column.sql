-- DROP CONSTRAINT cuts the definition short at a word that could start a column's clause, and what
-- is left over becomes a column.
-- Restated from https://sqlite.org/bugs/forumpost/5e80e94512
-- wrong-on: 3.54.1
CREATE TABLE p(k PRIMARY KEY);
CREATE TABLE c(x, CONSTRAINT link FOREIGN KEY (x) REFERENCES p MATCH generated);
ALTER TABLE c DROP CONSTRAINT link;
-- expect: 1
SELECT count(*) FROM pragma_table_info('c');
