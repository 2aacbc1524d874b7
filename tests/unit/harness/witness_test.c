// The policy for known and inherited failures, with a witness that answers from a table.
#include "harness/triage/known.h"
#include "tests/unit/support.h"

static const Case AS_FOUND = CASE__INIT, REDUCED = CASE__INIT;
static const KnownCandidate MISMATCH = {&AS_FOUND, .reduced = &REDUCED, .sql = "SELECT 1;"};
static const KnownCandidate CRASH = {&AS_FOUND, .crash = {"SIGSEGV in f", 3}};

typedef struct {
  Rerun as_found, reduced;
} Answers;

static Rerun look_up(Witness witness, const Case *script, Pairing pairing, bool every_variant) {
  const Answers *answers = witness.context;
  return script == &REDUCED ? answers->reduced : answers->as_found;
}

static Excusal with_witness(KnownCandidate failure, Answers answers) {
  return known_excuses(known_proof(KNOWN_SHIPPED, true), (Witness){look_up, .context = &answers},
                       NULL, failure);
}

static void a_witness_must_give_the_same_answers_before_and_after_reduction(void **state) {
  assert_int_equal(with_witness(MISMATCH, (Answers){{RERUN_INHERITS}, {RERUN_INHERITS}}), EXCUSED);
  assert_int_equal(with_witness(MISMATCH, (Answers){{RERUN_MISMATCHES}, {RERUN_INHERITS}}),
                   EXCUSED_ONLY_AS_REDUCED);
  const Rerun others[] = {{RERUN_PASSES}, {RERUN_MISMATCHES}, {RERUN_CRASHES}, {RERUN_UNCLEAR}};
  for (size_t i = 0; i < COUNT_OF(others); i++)
    assert_int_equal(with_witness(MISMATCH, (Answers){{RERUN_INHERITS}, others[i]}), NOT_EXCUSED);
}

static void a_witness_must_crash_in_the_same_place(void **state) {
  assert_int_equal(with_witness(CRASH, (Answers){{RERUN_CRASHES, {"SIGSEGV in f", 3}}}), EXCUSED);
  const Rerun others[] = {
      {RERUN_CRASHES, {"SIGSEGV in g", 3}}, {RERUN_CRASHES, {"SIGSEGV in f", 2}}, {RERUN_UNCLEAR}};
  for (size_t i = 0; i < COUNT_OF(others); i++)
    assert_int_equal(with_witness(CRASH, (Answers){others[i]}), NOT_EXCUSED);
}

static Excusal without_witness(KnownOrigin origin, const char *known_sql) {
  return known_excuses(known_proof(origin, false), (Witness){0}, known_sql, MISMATCH);
}

static void without_a_witness_the_origin_decides(void **state) {
  assert_int_equal(without_witness(KNOWN_SHIPPED, "SELECT 1;"), NOT_EXCUSED);
  assert_int_equal(without_witness(KNOWN_FROM_USER, "SELECT 1;"), EXCUSED);
  assert_int_equal(without_witness(KNOWN_FROM_USER, "SELECT 2;"), NOT_EXCUSED);
  assert_int_equal(without_witness(KNOWN_ON_THIS_ENGINE, "SELECT 2;"), EXCUSED);
}

static void an_identity_survives_being_sent(void **state) {
  Arena *arena = &test_arena;
  Signature plain = signature_parse(arena, (SignatureText){"", ""});
  Signature rich = signature_parse(arena, (SignatureText){"PushDown indexes", "left-join view"});
  const Identity identities[] = {{KIND_WRONG_RESULT, &plain, ""},
                                 {KIND_ERROR, &rich, ""},
                                 {KIND_CRASH, NULL, "assertion a\n&& b in f"}};
  for (size_t i = 0; i < COUNT_OF(identities); i++) {
    Identity received = identity_parse(arena, identity_text(arena, identities[i]));
    assert_int_equal(received.kind, identities[i].kind);
    assert_string_equal(identity_id(arena, received), identity_id(arena, identities[i]));
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_witness_must_give_the_same_answers_before_and_after_reduction),
      cmocka_unit_test(a_witness_must_crash_in_the_same_place),
      cmocka_unit_test(without_a_witness_the_origin_decides),
      cmocka_unit_test(an_identity_survives_being_sent),
  };
  return cmocka_run_group_tests(tests, NULL, free_test_arena);
}
