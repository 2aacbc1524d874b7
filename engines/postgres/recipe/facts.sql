-- What planfuzz needs to know of an engine, a row for each fact: its kind, a name, and a number.
-- A stable function without arguments reads the clock or the session, and those of pg_catalog's
-- own prefix describe the cluster. So they are left out, as is whatever serves an operator.
-- The oracles change settings, so reading one counts as volatile.
SELECT 'version', current_setting('server_version'), current_setting('server_version_num')::int
UNION ALL
SELECT 'setting', name, 0 FROM pg_settings WHERE context = 'user'
UNION ALL
SELECT 'no-icu', '', 0 WHERE NOT EXISTS (SELECT FROM pg_collation WHERE collprovider = 'i')
UNION ALL
SELECT 'no-virtual-columns', '', 0 WHERE current_setting('server_version_num')::int < 180000
UNION ALL
SELECT CASE WHEN bool_or(provolatile = 'v') OR proname = 'current_setting' THEN 'volatile'
            WHEN bool_or(prokind = 'a') THEN 'aggregate' ELSE 'scalar' END, proname, 0
FROM pg_proc
WHERE pronamespace = 'pg_catalog'::regnamespace
  AND NOT ARRAY['internal', 'cstring', 'trigger']::regtype[]::oid[] && (proargtypes::oid[] || prorettype)
  AND oid NOT IN (SELECT oprcode FROM pg_operator UNION SELECT amproc FROM pg_amproc
                  UNION SELECT aggtransfn FROM pg_aggregate UNION SELECT typsend FROM pg_type)
  AND proname !~ '^(pg_|binary_upgrade_|has_)'
GROUP BY proname
HAVING bool_or(provolatile = 'v')
    OR NOT bool_or(proretset OR prokind = 'w' OR (provolatile = 's' AND pronargs = 0))
