#!/bin/bash
# Bad usage and bad engines get a message that names the cause, and exit status 2.
source tests/e2e/lib.sh
use_quick_engines

refuses() {
  expect_status 2 "${@:2}"
  expect_output "$1"
}

for command in run check show import reduce bisect cmin report target; do
  expect_status 0 "$PLANFUZZ" "$command" --help
  expect_output "^Usage: planfuzz $command"
  grep -q "^Usage: planfuzz $command " "$root/docs/commands.md" || die "the docs lack $command"
done
"$root/scripts/manual.sh" "$PLANFUZZ" "$root/docs/commands.md" | diff "$root/docs/commands.md" - ||
  die "docs/commands.md is out of date: see scripts/manual.sh"
grep -qxF '.B \-\-base SRC|REV' "$home/../../generated/planfuzz.1" || die "the man page lacks an option"

refuses "no command 'fuzz'" "$PLANFUZZ" fuzz
refuses 'bad option --fast' "$PLANFUZZ" run --fast
refuses '--time needs a value' "$PLANFUZZ" run --time
refuses "--time takes a time.*'soon'" "$PLANFUZZ" run --time soon
refuses 'not both' "$PLANFUZZ" run --time 1s --runs 1
refuses "--jobs takes a whole number" "$PLANFUZZ" run --jobs 0
refuses "--seed takes a whole number" "$PLANFUZZ" run --seed -1
refuses "--oracle takes.*'norec,magic'" "$PLANFUZZ" run --oracle norec,magic
refuses 'not both' "$PLANFUZZ" run --base 3.54.1 --reference 3.54.1
refuses 'needs --sqlite or --engine to name a git checkout' "$PLANFUZZ" run --base HEAD
refuses 'needs --reference' "$PLANFUZZ" run --oracle reference
refuses '--sanitizer takes address, none or both' "$PLANFUZZ" run --sanitizer thread
refuses 'missing.sql: No such file' "$PLANFUZZ" run --from missing.sql
refuses 'missing.sql: No such file' "$PLANFUZZ" run --known missing.sql
refuses 'needs --out' "$PLANFUZZ" target
refuses 'no summary.json' "$PLANFUZZ" report .

refuses "'3.0.0' is neither.*3\.28\.0" "$PLANFUZZ" run --sqlite 3.0.0
mkdir empty
refuses 'neither sqlite3.c nor a SQLite checkout' "$PLANFUZZ" run --sqlite empty
echo hello >notes.txt
refuses 'notes.txt is not SQLite' "$PLANFUZZ" run --sqlite notes.txt
refuses "needs SQLite's source" "$PLANFUZZ" run --sqlite "$PLANFUZZ_TEST_ENGINES/3.28.0.so"

mkdir broken
echo 'int sqlite3_open(void) { return missing_name; }' >broken/sqlite3.c
refuses 'broken does not compile' "$PLANFUZZ" run --sqlite broken
expect_output 'missing_name'
echo 'int not_sqlite;' >broken/sqlite3.c
refuses 'broken does not link' "$PLANFUZZ" run --sqlite broken --sanitizer none

cp -r "$home" tampered
sed -i '/^3\.28\.0/s/\tfee2/\t0000/' tampered/recipes/sqlite/releases.tsv
refuses 'hash of sqlite3.c.*does not match' tampered/planfuzz run --sqlite 3.28.0

# A tarball and the folder it came from are one engine, so the cache serves both.
mkdir 'my sqlite'
cp "$(release_source 3.28.0)"/*.[ch] 'my sqlite'
tar -czf sqlite.tar.gz 'my sqlite'
[[ $("$home/engine.sh" sqlite.tar.gz fast:library) == $("$home/engine.sh" 'my sqlite' fast:library) ]] ||
  die "the same source was built twice"

printf 'CREATE TABLE t(a);\nSELECT b FROM t;\n' >typo.sql
refuses 'typo.sql:2:.*no such column: b' "$PLANFUZZ" run --sqlite 3.28.0 --sanitizer none --from typo.sql
