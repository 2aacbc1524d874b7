-- A function may reject an argument with an error of its own wording (json1.html).
-- excused-as: unchecked
-- min-version: 3.45.0
-- expect-error: FLAGS parameter
SELECT json_valid(1, 0);
