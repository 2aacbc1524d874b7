-- A RIGHT JOIN to a function of the left table finds no plan.
-- engine: turso
CREATE TABLE t0(b);
-- expect-error: malformed JSON
SELECT * FROM t0 RIGHT JOIN json_each(quote(b));
