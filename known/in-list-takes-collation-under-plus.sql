-- IN with a list uses the collation of its left side (datatype3.html). A list of one value under a
-- unary plus is made into an equality, which takes the value's.
-- expect: 0
SELECT 'a' IN (+('A' COLLATE NOCASE));
