#!/bin/bash
# Breaks one oracle at a time, and expects tests/unit/harness/oracles_test.c to notice.
source tests/e2e/lib.sh

compile=(clang -D_GNU_SOURCE -I"$root" -I"$home/../../generated")
"${compile[@]}" -c "$root"/tests/unit/{harness/oracles_test,support}.c

# An object that is named before the library takes the place of the library's own.
run_oracle_tests() {
  "${compile[@]}" oracles_test.o support.o "$@" "$home/libplanfuzz.a" -lprotobuf-c -lcmocka -lm \
    -o oracles_test || die "the sabotaged code does not compile"
  (cd "$root" && "$scratch/oracles_test") >output 2>&1
}

# sabotage FILE SED-SCRIPT TEST: TEST must fail.
sabotage() {
  sed "$2" "$root/$1" >sabotaged.c
  ! cmp -s "$root/$1" sabotaged.c || die "$2 no longer changes $1"
  ! run_oracle_tests sabotaged.c || die "no test notices $2"
  expect_output "FAILED  \] $3"
}

run_oracle_tests || die "the tests fail without sabotage"

sabotage harness/oracles/tlp.c 's/parts, PART_COUNT, compound/parts, PART_COUNT - 1, compound/' \
  every_variant_agrees_on_correct_queries

sabotage grammar/model/rows.c \
  's/return rows_same_sequence(a, b) || .*/return same_set(a, b) \&\& same_set(b, a);/
   /^bool rows_same_bag(/i\
static bool same_set(const Rows *a, const Rows *b) {\
  size_t found = 0;\
  for (size_t i = 0; i < a->count; i++)\
    for (size_t j = 0; j < b->count \&\& found == i; j++)\
      found += rows_same_sequence(\&(Rows){a->width, 1, (Value *)rows_at(a, i)},\
                                  \&(Rows){b->width, 1, (Value *)rows_at(b, j)});\
  return found == a->count;\
}' each_oracle_catches_a_real_bug_and_passes_its_fix

sabotage harness/session/scratch.c 's/collation_traits(type.collation)->has_twins/false/' \
  every_variant_agrees_on_correct_queries

sabotage harness/oracles/steps.c 's/type.affinity ? column : .*/column;/' \
  every_variant_agrees_on_correct_queries
