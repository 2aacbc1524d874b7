// The session's side of followers and hooks: SQLite's driver runs here with other hooks, or none.
#include "grammar/base/text.h"
#include "harness/subject/state.h"
#include "tests/unit/support.h"

static const Driver *usual_driver;

static void use_hooks(const SessionHooks *hooks) {
  static Driver driver;
  usual_driver = release(NEWEST)->driver;
  driver = *usual_driver;
  driver.session_hooks = hooks;
  release(NEWEST)->driver = &driver;
}

static int restore_driver(void **state) {
  release(NEWEST)->driver = usual_driver;
  return free_test_arena(state);
}

// The last statement's outcome.
static const Outcome *check_sql(Session *session, const char *sql) {
  const Case *script = case_of(sql);
  FOR_EACH(statement, script->statements, script->n_statements) {
    assert_null(session_run(session, *statement, NULL)->mismatch);
  }
  return session_outcome(session);
}

// ---- Followers ----

static Text diary;

#define NOTE_MOMENT(name)                                                                          \
  static void name(const Subject *subject) {                                                       \
    text_add(&diary, #name " ");                                                                   \
  }

NOTE_MOMENT(unbound)
NOTE_MOMENT(bound)
NOTE_MOMENT(ready)
NOTE_MOMENT(runs)
NOTE_MOMENT(succeeded)
NOTE_MOMENT(ran)
NOTE_MOMENT(checked)
NOTE_MOMENT(done)

static const Follower DIARIST = {.at = {[BEFORE_BINDING] = unbound,
                                        [AFTER_BINDING] = bound,
                                        [BEFORE_CHECKS] = ready,
                                        [BEFORE_RUN] = runs,
                                        [AFTER_SUCCESS] = succeeded,
                                        [AFTER_RUN] = ran,
                                        [AFTER_EACH_CHECK] = checked,
                                        [AFTER_CHECKS] = done}};

static const char *moments_of(Session *session, const char *sql) {
  diary = (Text){.arena = &test_arena};
  check_sql(session, sql);
  return text_string(&diary);
}

static void test_a_follower_is_called_at_each_moment_in_order(void **state) {
  static const Follower *const followers[] = {&DIARIST, NULL};
  static const SessionHooks hooks = {followers};
  use_hooks(&hooks);
  SessionOptions options = thorough_options(NEWEST);
  options.oracles = 1U << ORACLE_ID__ERROR;
  Session *session = session_open(&options);
  assert_string_equal(moments_of(session, "CREATE TABLE t(a NOT NULL);"),
                      "unbound bound ready runs succeeded ran done ");
  assert_string_equal(moments_of(session, "INSERT INTO t VALUES (NULL);"),
                      "unbound bound ready runs ran checked done ");
  session_close(session);
}

static const Follower COUNTER;
static int count_at_close;

static void count(const Subject *subject) {
  ++*(int *)follower_state(subject->progress->state, &COUNTER);
}

static void close_counter(State *state) {
  count_at_close = *(int *)follower_state(state, &COUNTER);
}

static const Follower COUNTER = {sizeof(int), {[AFTER_RUN] = count}, .close = close_counter};

static void test_a_follower_has_its_own_state_in_each_session(void **state) {
  static const Follower *const followers[] = {&COUNTER, NULL};
  static const SessionHooks hooks = {followers};
  use_hooks(&hooks);
  SessionOptions options = {.engine = release(NEWEST), .budget = FUZZING_BUDGET};
  Session *first = session_open(&options), *second = session_open(&options);
  run_sql(first, "SELECT 1; SELECT 2; SELECT 3;");
  run_sql(second, "SELECT 1;");
  session_close(first);
  assert_int_equal(count_at_close, 3);
  session_close(second);
  assert_int_equal(count_at_close, 1);
}

// ---- Defaults ----

static Verdict verdict_on_table_that_rightly_differs(void) {
  SessionOptions options = thorough_options(NEWEST);
  options.reference = release(OLDEST);
  options.oracles = 1U << ORACLE_ID__REFERENCE;
  Session *session = session_open(&options);
  const Outcome *outcome = check_sql(
      session, "CREATE TABLE t(a); INSERT INTO t VALUES (sqlite_version()); SELECT a FROM t;");
  assert_int_equal(outcome->n_checks, 1);
  Verdict verdict = outcome->checks[0].verdict;
  session_close(session);
  return verdict;
}

static void test_a_table_that_no_hook_can_copy_is_left_out(void **state) {
  Verdict with_hooks = verdict_on_table_that_rightly_differs();
  use_hooks(NULL);
  assert_int_equal(with_hooks, VERDICT_AGREE);
  assert_int_equal(verdict_on_table_that_rightly_differs(), VERDICT_INCONCLUSIVE);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test_teardown(test_a_follower_is_called_at_each_moment_in_order, restore_driver),
      cmocka_unit_test_teardown(test_a_follower_has_its_own_state_in_each_session, restore_driver),
      cmocka_unit_test_teardown(test_a_table_that_no_hook_can_copy_is_left_out, restore_driver),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
