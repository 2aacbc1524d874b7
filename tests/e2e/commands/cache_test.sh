#!/bin/bash
# A cache that is damaged is built again, and one that cannot be written is named.
source tests/e2e/lib.sh

mkdir engine
cp "$(release_source 3.28.0)/sqlite3.c" engine
echo 'SELECT 1 WHERE 1;' >one.sql
export XDG_CACHE_HOME=$scratch/cache
expect_status 0 "$PLANFUZZ" check --sqlite engine one.sql
truncate -s 100000 cache/planfuzz/engines/*/libsqlite3.so
expect_status 0 "$PLANFUZZ" check --sqlite engine one.sql
! grep -q compiling output || die "it built more than was damaged"
truncate -s 100000 cache/planfuzz/engines/*/sqlite3.o
expect_status 0 "$PLANFUZZ" check --sqlite engine one.sql
expect_output 'compiling'

touch file
XDG_CACHE_HOME=$scratch/file expect_status 2 "$PLANFUZZ" check --sqlite engine one.sql
expect_output 'cannot write to the cache .*/file/planfuzz; set XDG_CACHE_HOME'

# A cache that has all that is needed need not be writable.
expect_status 0 "$home/engine.sh" engine plain:target
chmod -R a-w cache
without_privilege=()
((EUID != 0)) || without_privilege=(setpriv --bounding-set '-dac_override,-fowner')
expect_status 0 "${without_privilege[@]}" "$home/engine.sh" engine plain:target
expect_status 2 "${without_privilege[@]}" "$home/engine.sh" engine plain:worker
expect_output 'cannot write to the cache'
chmod -R u+w cache
