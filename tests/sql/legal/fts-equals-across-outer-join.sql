-- WHERE is tested after a LEFT JOIN, where = on an FTS5 table's own column is an ordinary comparison.
-- It is a search only if the planner makes the join an inner one (fts5.html, optoverview.html).
-- excused-as: nondeterministic not-modelled
CREATE TABLE day(n);
INSERT INTO day VALUES (1);
CREATE VIRTUAL TABLE memo USING fts5(body);
INSERT INTO memo VALUES ('blue sky'), ('green sea');
SELECT body FROM day LEFT JOIN memo WHERE memo = 'sky';
SELECT body FROM day LEFT JOIN memo WHERE memo IN ('sky', 'sea');
SELECT body FROM memo;
