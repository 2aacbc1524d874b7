-- VALUES with several rows is one arm, which has the collation of its first row (lang_select.html).
-- excused-as: nothing
-- expect: 3
SELECT count(*) FROM (SELECT 1 UNION VALUES ('A'), ('a' COLLATE NOCASE));
