-- A join without an index builds one for the statement (optoverview.html).
-- min-version: 3.38.2
CREATE TABLE left_side(k, tag TEXT);
CREATE TABLE right_side(k INT, weight INT);
INSERT INTO left_side VALUES (1, 'a'), ('2', 'b'), (NULL, 'c');
INSERT INTO right_side VALUES (1, 10), (2, 20), (2, -1), (NULL, 30);
-- expect-plan: AUTOMATIC COVERING INDEX
SELECT tag, weight FROM left_side LEFT JOIN right_side USING (k);
-- expect-plan: AUTOMATIC PARTIAL COVERING INDEX
SELECT tag, weight FROM left_side CROSS JOIN right_side USING (k) WHERE weight > 0;
