-- An index on an expression serves WHERE, ORDER BY and GROUP BY (expridx.html).
CREATE TABLE change(account TEXT, amount INT);
CREATE INDEX change_size ON change(lower(account), abs(amount));
INSERT INTO change VALUES ('A', -5), ('a', 7), ('b', 5), (NULL, NULL);
-- expect-plan: change_size (<expr>=? AND <expr>>?)
SELECT amount FROM change WHERE lower(account) = 'a' AND abs(amount) >= 5 ORDER BY abs(amount);
-- expect-plan: INDEX change_size
-- expect-no-plan: TEMP B-TREE
SELECT lower(account), sum(abs(amount)) FROM change GROUP BY lower(account);
