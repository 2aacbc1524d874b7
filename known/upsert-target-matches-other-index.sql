-- An upsert acts only on the constraint that its target names (lang_upsert.html). The target
-- (a, b) is taken for the index on (a, a), whose violation is then ignored.
-- min-version: 3.28.0
CREATE TABLE t(a, b, UNIQUE(a, b));
CREATE UNIQUE INDEX i ON t(a, a);
-- expect-error: UNIQUE constraint failed
INSERT INTO t VALUES (5, 1), (5, 0) ON CONFLICT(a, b) DO NOTHING;
CREATE TABLE u(a, b AS (1), UNIQUE(a, b));
CREATE UNIQUE INDEX j ON u(b, b);
-- expect-error: UNIQUE constraint failed
INSERT INTO u VALUES (1), (0) ON CONFLICT(a, b) DO NOTHING;
