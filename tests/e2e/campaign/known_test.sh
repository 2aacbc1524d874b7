#!/bin/bash
# Each shipped known finding gives a wrong answer on the newest release, which the oracles see by
# themselves, or else crashes it. Once a release has the fix, its file moves to tests/sql/wrong.
source tests/e2e/lib.sh

crashes=()
mapfile -t scripts < <(find "$root/known" \( -name turso -o -name postgres \) -prune -o -name '*.sql' -print)
for file in "${scripts[@]}"; do
  grep -qF "${file#"$root"/}" "$root/docs/bugs.md" || die "docs/bugs.md lacks ${file##*/}"
  [[ ${file%/*} == */known || -f ${file%/*}.sql ]] || die "$file is a form of no cause"
  if [[ $file == */crash-* ]]; then
    crashes+=(--from "$file")
    continue
  fi
  expect_status 1 "$PLANFUZZ" check --sqlite "$PLANFUZZ_TEST_ENGINES/3.54.1.so" "$file" --json
  # A script cannot state what should follow a fault.
  [[ $file == */fault-* ]] ||
    expect_json output 'any(.files[].runs[].statements[].failures[]; .kind == "expectation")'
  expect_json output 'any(.files[].runs[].statements[].failures[]; .oracle)'
done

# The script itself shows the bug, and does not owe it to what checks read between its statements.
mapfile -t expecting < <(grep -l -e '-- expect' "${scripts[@]}")
expect_status 1 "$PLANFUZZ" check --sqlite "$PLANFUZZ_TEST_ENGINES/3.54.1.so" --oracle norec "${expecting[@]}"
expect_last_line "^0 passed, ${#expecting[@]} failed"

# With no fault switched on, this is the newest release, and other tests have compiled it.
use_quick_engines
plant_faults
expect_status 0 "$PLANFUZZ" run --sqlite planted --jobs 1 --seed 1 --time 0 "${crashes[@]}" --out out
expect_json out/summary.json ".known_hits | length == $((${#crashes[@]} / 2))"

# The one needs a fault, and the other an earlier query.
for name in fault-in-insert-stores-polygon-as-text.sql fts5-check-misses-other-connection.sql; do
  expect_status 0 "$PLANFUZZ" run --sqlite planted --sanitizer none --time 0 --from "$root/known/$name" \
    --out "$name"
  expect_json "$name/summary.json" ".known_hits | keys == [\"$name\"]"
done
