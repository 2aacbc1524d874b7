#!/bin/bash
# A short run makes do with builds that compile in seconds, and says which it has left out.
# shellcheck disable=SC2317 # run_tests calls the functions.
source tests/e2e/lib.sh
use_quick_engines
plant_faults

fuzz() {
  "$PLANFUZZ" run --sqlite "$scratch/planted" --cold --jobs 1 --seed 1 --oracle error --out out "$@"
}

test_a_short_run_has_assertions() {
  PLANTED_FAULT=assertion expect_status 1 fuzz --runs 10
  expect_json out/findings/*/finding.json '.title | test("^assertion .* in sqlite3_step")'
  expect_json out/summary.json '.builds == ["assert", "quick"] and .sanitizer == "assertions"'
  # An assertion is enough to show that it is gone.
  rm -r out/untriaged
  expect_status 0 fuzz --runs 10
  expect_json out/summary.json '.builds == ["assert", "quick"] and .gone == 1'
}

test_the_sanitizers_come_in_when_they_are_asked_for_or_needed() {
  export PLANTED_FAULT=overflow
  expect_status 0 fuzz --from "$scratch/trigger.sql" --runs 1
  expect_output 'not used: the optimised build and the sanitizers'
  expect_status 1 fuzz --time 0
  expect_json out/findings/*/finding.json '.title | test("^heap-buffer-overflow")'
  # Without them, the bug would seem to be gone.
  expect_status 1 fuzz --runs 1
  expect_json out/summary.json '.builds[0] == "address" and .sanitizer == "both" and .gone == 0'
  # The cache has them by now. Only a run that must be repeatable passes them over.
  rm -r out
  expect_status 1 fuzz --from "$scratch/trigger.sql" --runs 2 --jobs 2
  expect_json out/summary.json '.builds[0] == "address"'
}

# The account of a change relies on this to carry over from the one to the other.
test_the_aimed_build_counts_as_the_quick_one_does() {
  mkdir tiny
  cat >tiny/sqlite3.c <<'END'
static int halve(int n) { return n % 2 ? 3 * n + 1 : n / 2; }
static int never(int n) { return n > 5 ? 1 : 2; }
int steps(int n) {
  int count = 0;
  for (; n > 1; count++) n = n < 0 ? never(n) : halve(n);
  return count;
}
END
  cat >main.c <<'END'
#include <stdio.h>
static unsigned char *first, *end;
void __sanitizer_cov_8bit_counters_init(unsigned char *a, unsigned char *b) { first = a, end = b; }
void __sanitizer_cov_pcs_init(void) {}
int steps(int);
int main(void) {
  printf("%d steps:", steps(27));
  while (first < end) printf(" %d", *first++);
}
END
  local flavour library
  for flavour in quick aimed; do
    library=$(PLANFUZZ_ENGINE_CFLAGS='' "$home/engine.sh" tiny "$flavour:library")
    clang main.c "${library%/*}/sqlite3.o" -o "$flavour"
    "./$flavour" >"$flavour.counts"
    objdump -d "${library%/*}/sqlite3.o" >"$flavour.code"
  done
  grep -qE '^111 steps:.* 0 .* 41 70 ' quick.counts || die "the counters are wrong: $(<quick.counts)"
  cmp quick.counts aimed.counts || die "the counters differ"
  (($(wc -l <aimed.code) < $(wc -l <quick.code))) || die "the aimed build is not optimised"
}

run_tests
