-- about: list partitions are appended in order unless all of them are interleaved
-- file: src/backend/partitioning/partbounds.c
-- find: !bms_overlap(live_parts, boundinfo->interleaved_parts)
-- replace: !bms_is_subset(live_parts, boundinfo->interleaved_parts)
-- engine: postgres
CREATE TABLE t(a int PRIMARY KEY) PARTITION BY LIST (a);
CREATE TABLE p PARTITION OF t FOR VALUES IN (1, 3);
CREATE TABLE q PARTITION OF t FOR VALUES IN (2);
INSERT INTO t VALUES (1), (2), (3);
SET enable_sort = off;
-- expect: 2
SELECT a FROM t ORDER BY a LIMIT 1 OFFSET 1;
