-- With another WHERE, the partial index that INDEXED BY names cannot serve, and nothing compiles
-- (lang_indexedby.html, partialindex.html).
-- excused-as: nothing
CREATE TABLE item(n INTEGER);
INSERT INTO item VALUES (2), (1);
CREATE INDEX item_big ON item(n) WHERE n > 1;
-- expect: 2
SELECT n FROM item INDEXED BY item_big WHERE n > 1;
