#!/bin/bash
# The cases under tests/sql. Their comments hold the right answers and the releases that get them
# wrong. Without those comments, the oracles must tell the same by themselves.
source tests/e2e/lib.sh

newest=3.54.1
cases=$root/tests/sql
check() { "$PLANFUZZ" check --sqlite "$PLANFUZZ_TEST_ENGINES/$1.so" "${@:2}"; }

newest_wrong_release() {
  local release
  for release in $(sed -n 's/^-- wrong-on: //p' "$1" | tr ' ' '\n' | sort -rV); do
    [[ -e $PLANFUZZ_TEST_ENGINES/$release.so ]] && echo "$release" && return
  done
  die "$1 names no pinned release"
}

# has_failure FILTER: whether the last report has a failure that the jq filter accepts.
has_failure() { jq -e "any(.files[].runs[].statements[].failures[]; $1)" output >/dev/null; }

for file in "$cases"/*/*.sql; do
  bare=bare/${file#"$cases"/}
  mkdir -p "${bare%/*}"
  grep -v '^--' "$file" >"$bare"
done

for folder in "$cases" bare; do
  check $newest "$folder/wrong" "$folder/sound" >output || die "$(grep -E '^(FAIL|NO V)' output)"
  expect_output ' 0 failed, 0 skipped(;|$)'
  # A legal script names the choices that explain its answers, so that it cannot pass for another.
  for file in "$cases"/legal/*.sql; do
    check $newest "$folder/legal/${file##*/}" --json >report.json 2>output || (($? == 3)) ||
      die "${file##*/} fails"
    reasons=$(jq -r '[.files[].runs[].statements[] | (.checks[].reason // empty),
                      (select(.verb == "SELECT" and .unchecked and .checks == []) | "unchecked")]
                     | unique - ["error", "borrowed"] | join(" ") | if . == "" then "nothing" else . end' report.json)
    grep -qx -- "-- excused-as: $reasons" "$file" || die "${file##*/} is excused as: $reasons"
  done
done

missed=()
for file in "$cases"/{wrong,open}/*.sql; do
  name=${file#"$cases"/}
  release=$(newest_wrong_release "$file")
  [[ $name == wrong/* || $release == "$newest" ]] || die "$name is fixed: move it to wrong/"
  expect_status 1 check "$release" "$file" --json
  has_failure '.kind == "expectation"' || die "$name gives the right answer on $release"
  check "$release" "bare/$name" --json >output || true
  has_failure '.oracle' || missed+=("$name")
done
rm output
((${#missed[@]} == 0)) || die "the oracles miss ${missed[*]}"
