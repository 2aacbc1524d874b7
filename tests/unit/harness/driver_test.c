// The oracles on an engine that has only the core of a driver, or little more.
#include "cli/commands/options.h"
#include "cli/system/messages.h"
#include "grammar/tree/nodes.h"
#include "harness/triage/sign.h"
#include "tests/unit/fake_driver.h"
#include "tests/unit/grammar/breed.h"
#include "tests/unit/support.h"

#include <inttypes.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define TABLE                                                                                      \
  "CREATE TABLE t(a INT, b INT); CREATE INDEX i ON t(a);"                                          \
  "INSERT INTO t VALUES (1, 1), (2, 5), (3, NULL), (NULL, 4);"

static SessionOptions options_on(FakeEngine wanted, OracleSet oracles) {
  SessionOptions options = thorough_options(NEWEST);
  options.engine = fake_engine(wanted);
  options.oracles = oracles;
  return options;
}

static Stats stats_of_sound_run(SessionOptions options, const Case *script) {
  Stats stats = {0};
  options.stats = &stats;
  assert_null(run_case(&test_arena, &options, script, NULL));
  return stats;
}

static void with_only_the_core_the_oracles_that_need_no_more_run(void **state) {
  SessionOptions options = options_on((FakeEngine){0}, every_oracle());
  options.reference = release(NEWEST);
  const Case *script = case_of(
      TABLE "SELECT a FROM t WHERE a IN (1, 2) AND b > 0; UPDATE t SET b = 2 WHERE a = 1;"
            "SELECT x.a, count(*) FROM t AS x JOIN (SELECT b FROM t) AS y ON x.a < y.b GROUP BY 1;"
            "SELECT abs(-9223372036854775807 - a) FROM t; SELECT * FROM missing");
  Stats stats = stats_of_sound_run(options, script);
  OracleSet agreeing = 0, expected = 0;
  FOR_EACH_ORACLE_IN(id, every_oracle()) {
    agreeing |= stats.verdicts[id][VERDICT_AGREE] ? 1U << id : 0;
  }
  assert_true(oracle_set_parse("norec,tlp,plan,rewrite,error,reference", &expected));
  assert_int_equal(agreeing, expected);
  assert_int_equal(oracle_support(options.engine).usable, expected);
}

static void a_wrong_answer_of_such_an_engine_is_reported_and_signed(void **state) {
  SessionOptions options = options_on((FakeEngine){.buggy_text = "WHERE a > 1"}, every_oracle());
  const Finding *finding =
      run_case(&test_arena, &options, case_of(TABLE "SELECT a FROM t WHERE a > 1"), NULL);
  assert_non_null(finding);
  assert_int_equal(finding->mismatch.check.oracle, ORACLE_ID__NOREC);
  assert_int_equal(finding->mismatch.first.rows.count, 1);
  assert_int_equal(finding->mismatch.second.rows.count, 2);
  Cures cures = finding_signature(&test_arena, &options, finding).cures;
  assert_int_equal(cures.plan_inputs + cures.switches.n_items, 0);
}

static void a_statement_outside_the_tree_may_have_changed_any_table(void **state) {
  SessionOptions options = options_on((FakeEngine){0}, every_oracle());
  Session *session = session_open(&options);
  run_sql(session, TABLE);
  assert_int_equal(catalog_relation(session_catalog(session), "t")->kind, OBJECT_TABLE);
  Statement *raw = statement_of(&test_arena, VERB__RAW, "");
  raw->raw = "SELECT a FROM t";
  session_run(session, raw, NULL);
  assert_int_equal(catalog_relation(session_catalog(session), "t")->kind, OBJECT_TABLE);
  raw->raw = "ALTER TABLE t ADD COLUMN c";
  session_run(session, raw, NULL);
  assert_int_equal(catalog_relation(session_catalog(session), "t")->kind, OBJECT_UNKNOWN);
  session_close(session);
}

// Without a model or probes, the arbiter has only the tree to go by. `error` is left out: some
// cases corrupt their own database, and only SQLite's followers can tell.
static void generated_cases_raise_no_false_alarm_with_only_the_core(void **state) {
  enum { CASES = 100 };
  Stats stats = {0};
  SessionOptions on_sqlite = thorough_options(NEWEST);
  SessionOptions options = options_on((FakeEngine){0}, every_oracle() & ~(1U << ORACLE_ID__ERROR));
  options.every_variant = false;
  options.stats = &stats;
  for (uint64_t seed = first_seed(); seed < first_seed() + CASES; seed++) {
    const Case *script = bred_case(&test_arena, engine_dialect(options.engine), seed);
    const Finding *finding = run_case(&test_arena, &options, script, NULL);
    if (finding && !run_case(&test_arena, &on_sqlite, finding->script, NULL))
      fail_msg("seed %" PRIu64 ": %s", seed, finding->mismatch.rule);
  }
  assert_true(stats_conclusive(&stats) > CASES);
}

static const char *left_out_of(Engine *engine, const char *oracles) {
  OracleSet chosen = 0;
  assert_true(oracle_set_parse(oracles, &chosen));
  OracleSupport support = oracle_support(engine);
  return left_out_text(&test_arena, &support, chosen);
}

static void one_line_says_what_is_left_out_and_why(void **state) {
  Engine *engine = fake_engine((FakeEngine){0});
  assert_string_equal(left_out_of(engine, "norec,twin,reference,fault"),
                      "leaving out twin, reference (steps), fault: this engine has no fault "
                      "oracle, no step counts, no temporary tables");
  assert_null(left_out_of(engine, "norec,tlp,rewrite"));
  OracleSupport of_sqlite = oracle_support(release(OLDEST));
  assert_null(left_out_text(&test_arena, &of_sqlite, every_oracle()));
}

static int status_of_command_with(const char *oracles) {
  OracleSupport support = oracle_support(fake_engine((FakeEngine){0}));
  Rig rig = {{.oracle_support = &support}};
  assert_true(oracle_set_parse(oracles, &rig.oracles));
  fflush(NULL);
  pid_t child = fork();
  if (!child) {
    leave_out_unsupported(&test_arena, &rig);
    _exit(rig.oracles == 1U << ORACLE_ID__TLP ? EXIT_CLEAN : EXIT_FINDING);
  }
  int status = 0;
  waitpid(child, &status, 0);
  return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

static void a_command_refuses_to_run_if_no_chosen_oracle_is_left(void **state) {
  assert_int_equal(status_of_command_with("twin,model"), EXIT_BAD_INPUT);
  assert_int_equal(status_of_command_with("twin,model,tlp"), EXIT_CLEAN);
}

static void a_switch_beyond_the_first_32_is_tried_saved_and_blamed(void **state) {
  enum { BIT = 37 };
  FakeEngine buggy = {.capabilities = CAN_SWITCH, .buggy_text = "a", .cure = (SwitchSet)1 << BIT};
  SessionOptions options = options_on(buggy, 1U << ORACLE_ID__PLAN);
  Case *script = case_of(TABLE "SELECT a FROM t");
  const Finding *finding = run_case(&test_arena, &options, script, NULL);
  assert_non_null(finding);
  assert_string_equal(finding->mismatch.lines[1].sql, "SET switches_off = 0xffffffffff");
  Words cures = finding_signature(&test_arena, &options, finding).cures.switches;
  assert_string_equal(words_join(&test_arena, cures), "switch37");

  // A replay starts at the saved site, and goes on to the others.
  options.every_variant = false;
  script->check = tree_shallow(&test_arena, &finding->mismatch.check);
  script->check->variant = VARIANT__PLAN_ONE_SWITCH;
  finding = run_case(&test_arena, &options, script, NULL);
  assert_non_null(finding);
  assert_int_equal(finding->script->check->site, BIT);
  assert_int_equal(finding->mismatch.lines[1].number, buggy.cure);

  // The switch reaches a base, whose bug it then is.
  options.base = fake_engine(buggy);
  assert_int_not_equal(
      stats_of_sound_run(options, finding->script).verdicts[ORACLE_ID__PLAN][VERDICT_INHERITED], 0);
}

static void plans_are_told_apart_without_step_counts(void **state) {
  const Case *script = case_of(TABLE "SELECT b FROM t WHERE a = 2");
  FakeEngine shows = {.capabilities = CAN_HINT_INDEXES | CAN_SHOW_PLANS};
  FakeEngine hides = {.capabilities = CAN_HINT_INDEXES};
  // NOT INDEXED changes the plan, and INDEXED BY names the one that it had anyway.
  Stats stats = stats_of_sound_run(options_on(shows, 1U << ORACLE_ID__PLAN), script);
  assert_int_equal(stats.plan_pairs, 2);
  assert_int_equal(stats.plan_pairs_differing, 1);
  stats = stats_of_sound_run(options_on(hides, 1U << ORACLE_ID__PLAN), script);
  assert_int_equal(stats.plan_pairs, 2);
  assert_int_equal(stats.plan_pairs_differing, 0);
}

#define TEST(name) cmocka_unit_test_teardown(name, free_test_arena)

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(with_only_the_core_the_oracles_that_need_no_more_run),
      TEST(a_wrong_answer_of_such_an_engine_is_reported_and_signed),
      TEST(a_statement_outside_the_tree_may_have_changed_any_table),
      TEST(generated_cases_raise_no_false_alarm_with_only_the_core),
      TEST(one_line_says_what_is_left_out_and_why),
      TEST(a_command_refuses_to_run_if_no_chosen_oracle_is_left),
      TEST(a_switch_beyond_the_first_32_is_tried_saved_and_blamed),
      TEST(plans_are_told_apart_without_step_counts),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
