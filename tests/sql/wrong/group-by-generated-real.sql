-- Through GROUP BY, a generated REAL column came back as an integer.
-- Restated from https://www.sqlite.org/src/tktview?name=e0c2ad1aa8
-- wrong-on: 3.31.1
CREATE TABLE rod(len REAL, same REAL AS (len));
INSERT INTO rod VALUES(4);
-- expect: 4.0, 4.0
SELECT len, same FROM rod GROUP BY len;
