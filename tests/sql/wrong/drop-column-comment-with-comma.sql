-- A legal DROP COLUMN fails when a comment before the last column holds a comma.
-- Restated from https://github.com/dolthub/doltlite/commit/d200379af
-- wrong-on: 3.36.0 3.37.2 3.38.2 3.39.1 3.39.2 3.40.0 3.41.1 3.42.0 3.44.2 3.46.0 3.49.1 3.50.4 3.51.2
CREATE TABLE visit(
  day INT,
  room INT,
  -- in minutes, rounded
  length INT
);
INSERT INTO visit VALUES (1, 2, 3);
ALTER TABLE visit DROP COLUMN length;
-- expect: 1, 2
SELECT * FROM visit;
