-- A join gives each pair that matches (lang_select.html). An automatic index leaves out a WITHOUT
-- ROWID table's key if that is its 64th column, and so merges rows.
CREATE TABLE t(c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c15, c16, c17, c18, c19,
  c20, c21, c22, c23, c24, c25, c26, c27, c28, c29, c30, c31, c32, c33, c34, c35, c36, c37, c38,
  c39, c40, c41, c42, c43, c44, c45, c46, c47, c48, c49, c50, c51, c52, c53, c54, c55, c56, c57,
  c58, c59, c60, c61, c62, c63, k PRIMARY KEY) WITHOUT ROWID;
INSERT INTO t(c1, k) VALUES (0, 1), (0, 2);
-- expect: 4
SELECT count(*) FROM t AS l, t AS r USING (c1);
