-- USING compares with =, and a padded column is NULL, so nothing matches (lang_select.html). The
-- column is NOT NULL in its table, and an automatic index is searched without a test for NULL.
CREATE TABLE one(a);
CREATE TABLE empty(b NOT NULL);
CREATE TABLE other(b, c);
INSERT INTO one VALUES (1);
INSERT INTO other VALUES (NULL, 5);
-- expect: NULL
SELECT c FROM one LEFT JOIN empty LEFT JOIN other USING (b);
