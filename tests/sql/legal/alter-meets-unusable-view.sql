-- A view's functions and collations are looked up only when it is used, as it is when ALTER reads a
-- view that is over it.
-- excused-as: nothing
CREATE TABLE t(a);
CREATE VIEW inner_view AS SELECT geopoly_group_bbox(1) OVER ();
CREATE VIEW outer_view AS SELECT * FROM inner_view;
-- expect-error: error in view
ALTER TABLE t RENAME COLUMN a TO b;
DROP VIEW inner_view;
CREATE VIEW inner_view AS SELECT function_of_the_application(1);
-- expect-error: error in view
ALTER TABLE t RENAME COLUMN a TO b;
DROP VIEW inner_view;
CREATE VIEW inner_view AS SELECT 'a' COLLATE collation_of_the_application;
-- expect-error: error in view
ALTER TABLE t RENAME COLUMN a TO b;
SELECT * FROM t;
