CREATE ROLE script
ALTER SCHEMA public OWNER TO script
GRANT CREATE, TEMPORARY ON DATABASE template1 TO script
GRANT UPDATE (relpages, reltuples) ON pg_class TO script
CREATE SCHEMA planfuzz
GRANT USAGE ON SCHEMA planfuzz TO script
CREATE FUNCTION planfuzz.serve() RETURNS void LANGUAGE c AS 'planfuzz_backend', 'planfuzz_serve'
REVOKE ALL ON FUNCTION planfuzz.serve() FROM PUBLIC
CREATE FUNCTION planfuzz.save_places(text) RETURNS text LANGUAGE c STRICT AS 'planfuzz_backend', 'planfuzz_save_places'
REVOKE ALL ON FUNCTION planfuzz.save_places(text) FROM PUBLIC
CREATE FUNCTION planfuzz.fingerprint(VARIADIC "any") RETURNS bigint LANGUAGE c STABLE AS 'planfuzz_backend', 'planfuzz_fingerprint'
CREATE FUNCTION planfuzz.magnitude("any") RETURNS float8 LANGUAGE c STABLE STRICT AS 'planfuzz_backend', 'planfuzz_magnitude'
CREATE FUNCTION planfuzz.parse_alike(text, text) RETURNS bool LANGUAGE c STABLE STRICT AS 'planfuzz_backend', 'planfuzz_parse_alike'
VACUUM FREEZE
