-- A term on the partition's key is copied into a window query (optoverview.html).
-- min-version: 3.36.0
CREATE TABLE heat(lane INT, seconds INT);
CREATE INDEX heat_lane ON heat(lane);
INSERT INTO heat VALUES (1, 50), (1, 48), (2, 49), (2, 49);
-- expect-plan: heat_lane (lane=?)
SELECT * FROM (SELECT lane, rank() OVER (PARTITION BY lane ORDER BY seconds) AS place FROM heat)
WHERE lane = 1 AND place < 3;
