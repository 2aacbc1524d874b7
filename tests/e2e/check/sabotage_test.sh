#!/bin/bash
# Breaks one oracle or one rule of the model at a time, and expects a unit test to notice.
source tests/e2e/lib.sh

compile=(clang -D_GNU_SOURCE -I"$root" -I"$home/../../generated")
"${compile[@]}" -c "$root"/tests/unit/{harness/{oracles,model}_test,support}.c
program=oracles_test

# An object that is named before the library takes the place of the library's own.
run_oracle_tests() {
  "${compile[@]}" "$program.o" support.o "$@" "$home/libplanfuzz.a" -lprotobuf-c -lcmocka -lm \
    -o "$program" || die "the sabotaged code does not compile"
  (cd "$root" && "$scratch/$program") >output 2>&1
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

sabotage grammar/values/rows.c \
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

sabotage harness/subject/scratch.c 's/equates_unlike_text(type.collation)/false/' \
  every_variant_agrees_on_correct_queries

sabotage harness/oracles/steps.c 's/type.affinity ? column : .*/column;/' \
  every_variant_agrees_on_correct_queries

program=model_test
run_oracle_tests || die "the model's tests fail without sabotage"
model=grammar/dialects/sqlite/model
sabotage $model/compare.c 's/other == AFFINITY_TEXT \&\&/false \&\&/' it_agrees_on_queries
sabotage $model/patterns.c 's/ \&\& !is_escaped//' it_agrees_on_queries
sabotage $model/joins.c 's/traits->keeps_right \&\& j/false \&\& j/' it_agrees_on_queries
sabotage $model/windows.c 's/is_peer \&\& row != current/is_peer/' it_agrees_on_queries
sabotage $model/writes/tables.c 's/largest = contents->sequence;/;/' it_agrees_on_writes
sabotage $model/writes/constraints.c 's/return !key.where ||/return true ||/' it_agrees_on_writes
sabotage $model/writes/triggers.c 's/return !running ||/return true ||/' it_agrees_on_writes
sabotage $model/writes/foreign_keys.c 's/link->key->deferred ||//' it_agrees_on_writes
sabotage $model/writes/predict.c 's/is_undone ? open->before : //' it_agrees_on_writes
sabotage $model/writes/schema_changes.c 's/now->sequence = before->sequence;//' it_agrees_on_writes
