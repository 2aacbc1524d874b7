// A statement does the same on a second build of SQLite.
#include "grammar/syntax/print.h"
#include "harness/oracles/dml/write_model.h"
#include "harness/session/derive.h"

static const char SAME_ON_BOTH[] =
    "The statement does the same on the reference build, which gave the second answer.";

static bool has_reference(const Subject *subject, Site site) {
  (void)site;
  Verb verb = subject->statement->verb;
  return subject->state->reference && (verb != VERB__SELECT || !subject->bound->fault.kind) &&
         subject->outcome.answer.status != STATUS_REFUSED;
}

static Side ask_reference(Subject *subject, const char *sql, const Select *select) {
  add_step(subject, (Step){STEP_SECOND_QUERY, sql, 0});
  return (Side){sql, select, database_run(subject->state->reference, subject->arena, sql, NULL)};
}

// From here on the two databases may hold different data, so nothing more can be compared.
static void part_ways(Subject *subject, Reason reason) {
  database_close(subject->state->reference);
  subject->state->reference = NULL;
  record_inconclusive(subject, reason);
}

static bool only_tests_membership(const Query *query) {
  const Scope *arm = query->arms[0];
  return (query->use == USE_IN || query->use == USE_EXISTS) && query->n_arms == 1 &&
         !query->select->limit && !is_grouped(arm) && !arm->n_windows && !arm->core->distinct;
}

// Whether the write leaves no choice to the engine: not even the order of new rowids. It has run
// on both builds by now, so it is too late to ask the data.
static bool is_determinate(const Subject *subject) {
  const Bound *bound = subject->bound;
  if (bound->fault.kind || !bound->statement || bound->statement->write->n_from)
    return false;
  for (size_t i = 0; i < bound->n_queries; i++) {
    const Query *query = bound->queries[i];
    bool lists_rows = query == bound->query && query->n_arms == 1 && query->arms[0]->core->n_rows;
    if (!lists_rows && (!only_tests_membership(query) || query->outer.clause != CLAUSE_WHERE))
      return false;
  }
  return !has_volatile_call(bound) && subject->outcome.answer.status == STATUS_OK &&
         !resolves_conflicts(subject) && !has_side_effects(subject);
}

static void compare_tables(Subject *subject) {
  Arena *arena = subject->arena;
  FOR_EACH_OBJECT(table, &subject->state->catalog) {
    if (table->kind > OBJECT_FTS5)
      continue;
    Select *all = select_all_from(arena, source_named(arena, table->name, ""));
    if (rowid_name(table))
      core_add_result(arena, all->cores[0], expr_column(arena, "", rowid_name(table)), "");
    subject->n_steps = 0;
    add_step(subject, (Step){STEP_WRITE, subject->sql, 0});
    Side first = ask_sql(subject, STEP_FIRST_QUERY, print_select(arena, all), NULL);
    Side second = ask_reference(subject, first.sql, NULL);
    if (!answers_differ(subject, &first, &second))
      continue;
    if (is_determinate(subject))
      judge(subject, &first, &second, SAME_ON_BOTH);
    else
      part_ways(subject, REASON_WRITE_ORDER);
    return;
  }
  record_agreement(subject);
}

static void check_on_reference(Subject *subject, Site site) {
  (void)site;
  Verb verb = subject->statement->verb;
  Side first = ask_first(subject, NULL);
  Side second = ask_reference(subject, subject->sql, first.select);
  subject->reference_has_run = true;
  bool one_sided = first.answer.status != second.answer.status;
  if (verb == VERB__SELECT && one_sided &&
      (first.answer.status <= STATUS_REJECTED) == (second.answer.status <= STATUS_REJECTED))
    record_inconclusive(subject, REASON_ONE_SIDED_FEATURE);
  else if (verb == VERB__SELECT)
    judge(subject, &first, &second, SAME_ON_BOTH);
  else if (one_sided)
    part_ways(subject, REASON_ONE_SIDED_FEATURE);
  else if (!subject->is_bulk_load && (is_write(verb) || verb == VERB__CREATE_TABLE_AS ||
                                      verb == VERB__VACUUM || verb == VERB__RAW))
    compare_tables(subject);
}

static const OracleVariant VARIANTS[] = {
    {VARIANT__REFERENCE_BUILD, 100, AT_STATEMENT, 1, has_reference, check_on_reference},
};

const Oracle REFERENCE_ORACLE = {ORACLE_ID__REFERENCE, STAGE_ANY, 0, 0, VARIANTS,
                                 COUNT_OF(VARIANTS)};
