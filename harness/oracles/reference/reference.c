// A statement does the same on a second build.
#include "harness/ambiguity/arbiter.h"
#include "harness/ambiguity/write_reach.h"
#include "harness/oracles/reference/divergence.h"
#include "harness/oracles/timeouts.h"
#include "harness/subject/derive.h"
#include "harness/subject/hooks.h"
#include "harness/subject/table_use.h"

static bool is_comparable(const Subject *subject, Site site) {
  return has_reference(subject) && subject_answer(subject)->status != STATUS_REFUSED;
}

// Whether the reference is the code that the engine was made from. Then the engine should accept
// all that the reference does, and resolve each conflict as it does.
static bool is_ancestor(const Subject *subject) {
  const SessionOptions *options = subject->options;
  return options->reference == options->base &&
         engine_release(options->base) <= engine_release(options->engine);
}

// Why the two databases may differ in what the statement uses, or REASON_NONE.
static Reason excuse_of_data(const Subject *subject) {
  return !uses_only_sound_tables(subject) ? REASON_DAMAGE
         : uses_diverged_table(subject)   ? REASON_ONE_SIDED_FEATURE
                                          : REASON_NONE;
}

// ---- Whole tables ----

static const char SAME_ON_BOTH[] =
    "The statement does the same on the reference build, which gave the second answer.";

static const char SAME_AT_END[] =
    "The script leaves the same rows on the reference build, which gave the second answer.";

// The first that differs, with the lines that show it, or NULL.
static const Object *differing_table(const Subject *subject, Side *first, Side *second) {
  FOR_EACH_OBJECT(table, subject->catalog) {
    if (!is_comparable_table(subject, table))
      continue;
    truncate_repro(subject, 0);
    add_to_repro(subject, (ReproLine){REPRO_WRITE, subject->sql, 0});
    const char *sql = differing_rows_sql(subject, table);
    add_to_repro(subject, (ReproLine){REPRO_FIRST_QUERY, sql, 0});
    *first = (Side){sql, .answer = run_aside_in_full(subject, sql)};
    *second = ask_reference(subject, sql);
    if (answers_differ(subject, first, second)) {
      note_comparison(subject, first, second);
      return table;
    }
  }
  return NULL;
}

// With an `excuse`, a difference is inconclusive. A table that the statement cannot write may show
// what an earlier one did.
static void compare_tables_after_write(const Subject *subject, Reason excuse) {
  Side first, second;
  const Object *table = differing_table(subject, &first, &second);
  bool may_be_earlier = table && divergence_of(subject)->has_uncompared_writes &&
                        is_write(subject->statement->verb) &&
                        !has_name(tables_written(subject), table->name);
  note_tables_compared(subject, !table);
  if (!table)
    record_agreement(subject);
  else if (may_be_earlier)
    record_mismatch(subject, &first, &second, SAME_AT_END);
  else if (excuse || uses_diverged_table(subject))
    record_inconclusive(subject, excuse ? excuse : REASON_ONE_SIDED_FEATURE);
  else
    judge_tables_after_write(subject, &first, &second, table, SAME_ON_BOTH);
}

// For the writes that were not compared when they ran.
static bool ends_with_uncompared_writes(const Subject *subject, Site site) {
  return has_reference(subject) && (subject->is_last || subject->replayed) &&
         (divergence_of(subject)->has_uncompared_writes ||
          ((subject->is_throttled || subject->replayed) && is_plain_write(subject)));
}

static void compare_tables_at_end(const Subject *subject, Site site) {
  follow_on_reference(subject);
  settle_tables(subject);
  if (!has_reference(subject))
    return;
  Side first, second;
  if (differing_table(subject, &first, &second))
    record_mismatch(subject, &first, &second, SAME_AT_END);
  else
    record_agreement(subject);
}

// ---- Statements that only the reference completes ----

// A planner that believes forged statistics, or is another release's, may choose any plan.
static bool has_timed_out(const Subject *subject, Side *first, const Side *second) {
  uint64_t steps = TIMEOUT_RATIO * second->answer.steps;
  uint64_t worst = engine_says(subject, HAS_FORGED_STATISTICS) || !is_ancestor(subject)
                       ? steps_of_worst_plan(subject)
                       : 0;
  return recursion_ends(subject) && outlasts(subject, worst > steps ? worst : steps, first);
}

// One program on the same rows evaluates the same things, so no order excuses a failure.
static bool evaluates_as_reference(const Subject *subject) {
  const Bound *bound = subject->bound;
  bool has_no_choice = subject->statement->verb == VERB__SELECT
                           ? !bound->error.kind && !has_volatile_call(bound) &&
                                 !bound->has_side_effects && !reads_reflective_table(bound)
                           : is_plain_write(subject);
  return has_no_choice && !divergence_of(subject)->has_copied_rows &&
         compiles_as_reference(subject);
}

// The rows that were copied to the reference have not gone through its count of violations.
static Reason excuse_of_failure(const Subject *subject, const Side *failed) {
  Verb verb = subject->statement->verb;
  if (did_not_compile(failed->answer.status))
    return REASON_NONE;
  if (failed->answer.error_kind == ERROR_DENIED)
    return REASON_ERROR;
  if (verb_traits(verb)->category == CATEGORY_TRANSACTION)
    return divergence_of(subject)->has_copied_rows ? REASON_WRITE_ORDER : REASON_NONE;
  if (failed->answer.status == STATUS_FAILED && evaluates_as_reference(subject))
    return REASON_NONE;
  bool evaluates_rows =
      is_query_or_write(verb) || verb == VERB__CREATE_TABLE_AS || is_raw_and_uses_rows(subject);
  return evaluates_rows ? excuse_of_error(subject, failed) : REASON_NONE;
}

static void judge_new_failure(const Subject *subject, Side first, const Side *second) {
  // A limit of SQL's, such as that on columns, is an error like another.
  if (first.answer.is_past_sql_limit)
    first.answer.status = STATUS_FAILED;
  Status status = first.answer.status;
  Reason excuse = excuse_of_data(subject);
  if (!excuse && status == STATUS_OVER_BUDGET)
    excuse = has_timed_out(subject, &first, second) ? REASON_NONE : REASON_BUDGET;
  else if (!excuse && !is_ancestor(subject))
    excuse = did_not_compile(status) ? REASON_ONE_SIDED_FEATURE : REASON_ERROR;
  else if (!excuse)
    excuse = status == STATUS_BUSY ? REASON_ERROR : excuse_of_failure(subject, &first);
  if (excuse)
    record_inconclusive(subject, excuse);
  else
    record_mismatch(subject, &first, second,
                    status == STATUS_OVER_BUDGET
                        ? "A statement that the reference build finishes at once comes to an end."
                    : did_not_compile(status) ? "A statement that the base runs still compiles."
                                              : "A statement that the base runs still succeeds.");
}

// ---- Statements that the engine completes, or that both fail ----

// A trigger or a subquery may have a choice on which a failure hangs.
static bool meets_no_choice(const Subject *subject) {
  const Prediction *prediction = prediction_of_statement(subject);
  return is_plain_write(subject) ||
         (prediction && !reason_of_model(&prediction->answer) && prediction->most_ordered < 2);
}

// An INSERT of listed rows meets its conflicts and its errors in the order of the list.
static bool has_fixed_order(const Subject *subject) {
  const Bound *bound = subject->bound;
  return is_ancestor(subject) && subject->statement->verb == VERB__INSERT && !bound->error.kind &&
         bound->n_queries == 1 && bound->query && lists_its_rows(bound->query) &&
         meets_no_choice(subject);
}

static bool have_same_rows(const Side *first, const Side *second) {
  return rows_same_sequence(&first->answer.rows, &second->answer.rows);
}

static void compare_query(const Subject *subject, const Side *first, const Side *second) {
  Status status = first->answer.status, on_reference = second->answer.status;
  Reason excuse = REASON_NONE;
  if (status != on_reference && (did_not_compile(status) || did_not_compile(on_reference)))
    excuse = REASON_ONE_SIDED_FEATURE;
  else if (on_reference == STATUS_UNEXPECTED && status != STATUS_UNEXPECTED)
    excuse = REASON_ERROR; // The reference's bugs are not the engine's.
  else if (!have_same_rows(first, second))
    excuse = excuse_of_data(subject);
  if (excuse)
    record_inconclusive(subject, excuse);
  else
    judge(subject, first, second, SAME_ON_BOTH);
}

// Of a statement that describes the database. The engine does not say which tables it is about.
static void compare_report(const Subject *subject, const Side *first, const Side *second) {
  if (!engine_says(subject, REPORT_IS_FIXED) ||
      (!first->answer.rows.count && !second->answer.rows.count))
    return;
  note_comparison(subject, first, second);
  if (!answers_differ(subject, first, second))
    record_agreement(subject);
  else if (has_any_damage(subject))
    record_inconclusive(subject, REASON_DAMAGE);
  else if (divergence_of(subject)->left_out.n_items)
    record_inconclusive(subject, REASON_ONE_SIDED_FEATURE);
  else
    record_mismatch(subject, first, second, SAME_ON_BOTH);
}

static void compare_returned_rows(const Subject *subject, const Side *first, const Side *second) {
  bool differ = answers_differ(subject, first, second);
  Reason excuse = differ ? excuse_of_data(subject) : REASON_NONE;
  if (differ)
    note_comparison(subject, first, second);
  if (excuse)
    record_inconclusive(subject, excuse);
  else if (differ && subject->is_throttled && is_plain_write(subject))
    record_mismatch(subject, first, second, SAME_ON_BOTH);
  else
    judge_tables_after_write(subject, first, second, NULL, SAME_ON_BOTH);
}

static void compare_write(const Subject *subject, const Side *first, const Side *second) {
  Status status = first->answer.status, on_reference = second->answer.status;
  if (status != on_reference &&
      !(status == STATUS_OK && on_reference == STATUS_FAILED && has_fixed_order(subject))) {
    record_inconclusive(subject, did_not_compile(on_reference) || did_not_compile(status)
                                     ? REASON_ONE_SIDED_FEATURE
                                     : REASON_ERROR);
    return;
  }
  if (status == STATUS_OK)
    compare_report(subject, first, second);
  if (!may_change_tables(subject))
    return;
  if (on_reference == STATUS_OK && (first->answer.rows.count || second->answer.rows.count) &&
      !first->answer.is_read_only)
    compare_returned_rows(subject, first, second);
  if (has_mismatch(subject))
    note_tables_compared(subject, false);
  else if (!subject->is_throttled)
    compare_tables_after_write(subject, status == STATUS_OK || has_fixed_order(subject)
                                            ? REASON_NONE
                                            : REASON_WRITE_ORDER);
}

static void check_on_reference(const Subject *subject, Site site) {
  Side first = ask_first(subject, NULL);
  bool is_query = subject_is_query(subject);
  if (is_query && !query_has_side_effects(subject) &&
      !answers_match(subject->arena, &first.answer, reference_answer(subject), true))
    settle_tables(subject);
  Side second = ask_reference(subject, NULL);
  Status status = first.answer.status;
  if (!is_query)
    first.select = second.select = NULL;
  if (is_query || status != second.answer.status)
    note_comparison(subject, &first, &second);
  if (status != STATUS_OK && status != STATUS_UNEXPECTED && second.answer.status == STATUS_OK)
    judge_new_failure(subject, first, &second);
  else if (is_query)
    compare_query(subject, &first, &second);
  else
    compare_write(subject, &first, &second);
}

// ---- Steps ----

// The fuzzer forges statistics, and a planner that believes them is not to blame.
static bool has_slowed_down(const Subject *subject, Site site) {
  const SessionOptions *options = subject->options;
  if (!options->slowdown_ratio || !has_reference(subject) || !subject_is_query(subject) ||
      (engine_says(subject, HAS_FORGED_STATISTICS) && subject->statement->is_checked))
    return false;
  const Answer *answer = subject_answer(subject);
  return (answer->status == STATUS_OK || answer->status == STATUS_OVER_BUDGET) &&
         is_slower(answer, reference_answer(subject), options->slowdown_ratio);
}

static void report_slowdown(const Subject *subject, Site site) {
  Side first = ask_first(subject, NULL);
  Side second = ask_reference(subject, NULL);
  record_mismatch(subject, &first, &second,
                  "A query takes about as many steps as on the base, which ran it second.");
}

static const OracleVariant VARIANTS[] = {
    {VARIANT__REFERENCE_BUILD, 100, AT_STATEMENT, 1, is_comparable, check_on_reference, FROM_TEXT,
     .traits.compares_engines = true},
    {VARIANT__REFERENCE_STEPS, 100, AT_STATEMENT, 1, has_slowed_down, report_slowdown, FROM_TEXT,
     .capabilities = CAN_COUNT_STEPS, .traits = {.compares_engines = true, .compares_steps = true}},
    {VARIANT__REFERENCE_TABLES, 100, AT_STATEMENT, 1, ends_with_uncompared_writes,
     compare_tables_at_end, FROM_TEXT, .traits.compares_engines = true},
};

const Oracle REFERENCE_ORACLE = {ORACLE_ID__REFERENCE, PHASE_AFTER_RUN, NEEDS_REFERENCE,
                                 VARIANTS_OF(VARIANTS)};
