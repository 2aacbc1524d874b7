// A statement does the same on a second build of SQLite.
#include "grammar/syntax/print.h"
#include "harness/session/derive.h"
#include "harness/session/modelling.h"

static const char SAME_ON_BOTH[] =
    "The statement does the same on the reference build, which gave the second answer.";

static bool is_comparable(const Subject *subject, Site site) {
  return has_reference(subject) && subject_answer(subject)->status != STATUS_REFUSED;
}

// Whether the reference is the code that the engine was made from. Then the engine should accept
// all that the reference does, and resolve each conflict as it does.
static bool is_ancestor(const Subject *subject) {
  const SessionOptions *options = subject->options;
  return options->reference == options->base &&
         engine_dialect(options->base).version <= subject->dialect.version;
}

// From here on the two databases may hold different data, so nothing more can be compared.
static void part_ways(const Subject *subject, Reason reason) {
  give_up_reference(subject);
  record_inconclusive(subject, reason);
}

// An INSERT of listed rows meets its conflicts and its errors in the order of the list.
static bool has_fixed_order(const Subject *subject) {
  const Bound *bound = subject->bound;
  return is_ancestor(subject) && subject->statement->verb == VERB__INSERT && !bound->fault.kind &&
         bound->n_queries == 1 && bound->query && bound->query->n_arms == 1 &&
         bound->query->arms[0]->core->n_rows;
}

// Whether the write leaves no choice to the engine: not even the order of new rowids.
static bool is_determinate(const Subject *subject) {
  const Prediction *prediction = prediction_of_statement(subject);
  return prediction && !reason_of_model(&prediction->answer) && !prediction->depends_on_order &&
         !prediction->may_fail_otherwise &&
         (subject_answer(subject)->status == STATUS_OK || has_fixed_order(subject));
}

// Returns whether they hold the same.
static bool compare_tables(const Subject *subject) {
  Arena *arena = subject->arena;
  FOR_EACH_OBJECT(table, subject->catalog) {
    if (!stores_rows(table))
      continue;
    Select *all = select_all_from(arena, source_of_table(arena, subject->catalog, table));
    if (rowid_name(table))
      core_add_result(arena, all->cores[0], expr_column(arena, "", rowid_name(table)), "");
    keep_steps(subject, 0);
    add_step(subject, (Step){STEP_WRITE, subject->sql, 0});
    Side first = ask_sql(subject, STEP_FIRST_QUERY, print_select(arena, all), NULL);
    Side second = ask_reference(subject, first.sql);
    if (!answers_differ(subject, &first, &second))
      continue;
    note_comparison(subject, &first, &second);
    if (is_determinate(subject))
      judge(subject, &first, &second, SAME_ON_BOTH);
    else
      record_inconclusive(subject, REASON_WRITE_ORDER);
    return false;
  }
  return true;
}

static void compare_effects(const Subject *subject, Status first, Status second) {
  Verb verb = subject->statement->verb;
  bool one_failed = (first == STATUS_OK && second == STATUS_FAILED) ||
                    (first == STATUS_FAILED && second == STATUS_OK);
  bool changes_rows =
      is_write(verb) || verb == VERB__CREATE_TABLE_AS || verb == VERB__VACUUM || verb == VERB__RAW;
  if (first != second && !(one_failed && has_fixed_order(subject)))
    part_ways(subject, REASON_ONE_SIDED_FEATURE);
  else if (!changes_rows || (subject->is_rationed && first == second))
    return;
  else if (compare_tables(subject))
    record_agreement(subject);
  else
    give_up_reference(subject);
}

static void check_on_reference(const Subject *subject, Site site) {
  Side first = ask_first(subject, NULL);
  Side second = ask_reference(subject, NULL);
  Status status = first.answer.status;
  bool is_query = subject_is_query(subject);
  if (is_query || status != second.answer.status)
    note_comparison(subject, &first, &second);
  if (did_not_compile(status) && second.answer.status == STATUS_OK && is_ancestor(subject)) {
    record_mismatch(subject, &first, &second, "A statement that the base runs still compiles.");
    if (!is_query)
      give_up_reference(subject);
  } else if (!is_query) {
    compare_effects(subject, status, second.answer.status);
  } else if (status != second.answer.status &&
             (did_not_compile(status) || did_not_compile(second.answer.status))) {
    record_inconclusive(subject, REASON_ONE_SIDED_FEATURE);
  } else if (second.answer.status == STATUS_UNEXPECTED && status != STATUS_UNEXPECTED) {
    record_inconclusive(subject, REASON_ERROR); // The reference's faults are not the engine's.
  } else {
    judge(subject, &first, &second, SAME_ON_BOTH);
  }
}

// The fuzzer forges statistics, and a planner that believes them is not at fault.
static bool has_slowed_down(const Subject *subject, Site site) {
  const SessionOptions *options = subject->options;
  if (!options->slowdown_ratio || !has_reference(subject) || !subject_is_query(subject) ||
      (has_forged_statistics(subject) && subject->statement->is_checked))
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
    {VARIANT__REFERENCE_BUILD, 100, AT_STATEMENT, 1, is_comparable, check_on_reference, FROM_TEXT},
    {VARIANT__REFERENCE_STEPS, 100, AT_STATEMENT, 1, has_slowed_down, report_slowdown, FROM_TEXT},
};

const Oracle REFERENCE_ORACLE = {ORACLE_ID__REFERENCE, "reference", PHASE_AFTER_RUN,
                                 NEEDS_REFERENCE, VARIANTS_OF(VARIANTS)};
