-- VALUES with several rows means the same as their UNION ALL (lang_select.html), which applies no
-- affinity. As the last arm of a compound, its first row's affinity makes a real of the next.
CREATE TABLE t(a REAL);
-- expect: (1), (NULL), (1)
SELECT 1 UNION ALL VALUES ((SELECT a FROM t)), (1);
