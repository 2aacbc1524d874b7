# shellcheck shell=bash
# Shared by the tests of engines behind a driver.
# shellcheck source=tests/e2e/lib.sh
source tests/e2e/lib.sh

# core_library FAULT: makes FAULT.so of core_library.c.in and the newest release.
core_library() {
  clang -shared -fPIC -w -x c "$root/tests/e2e/pipe/core_library.c.in" -o "$1.so" \
    "-DREAL=\"$PLANFUZZ_TEST_ENGINES/3.54.1.so\"" "-DFAULT=\"$1\""
}

write_trigger() {
  cat >trigger.sql <<'SQL'
CREATE TABLE bystander(a, b);
CREATE TABLE t(x, y);
INSERT INTO t VALUES(1, 2), (3, 4);
SELECT x, y FROM t WHERE x < 424242 AND y > 0 ORDER BY y;
SQL
}

fuzz() { "$PLANFUZZ" run --cold --jobs 1 --seed 1 --out out "$@"; }
