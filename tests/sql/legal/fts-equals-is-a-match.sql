-- On an FTS5 table's own column, = is a search in WHERE and nowhere else (fts5.html).
-- excused-as: not-modelled
CREATE VIRTUAL TABLE memo USING fts5(body);
INSERT INTO memo VALUES ('blue sky'), ('green sea');
-- expect: 'blue sky'
SELECT body FROM memo WHERE memo = 'sky';
