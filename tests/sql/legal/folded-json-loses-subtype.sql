-- Text counts as JSON only straight from a JSON function, so json() cannot be folded (json1.html).
-- excused-as: nothing
CREATE TABLE item(n INTEGER);
INSERT INTO item VALUES (2), (1);
-- expect: 1
-- expect: 2
SELECT n FROM item WHERE json_array(json('[1]')) = '[[1]]';
