// A write keeps indexes in step with their tables, and changes nothing if it fails or is rolled
// back.
#include "engines/sqlite/followers/damage.h"
#include "engines/sqlite/model/check_write.h"
#include "grammar/syntax/lex.h"
#include "grammar/syntax/print.h"
#include "harness/subject/derive.h"

static const char FAILURE_CHANGES_NOTHING[] =
    "A statement that fails changes nothing, unless its conflict action is FAIL.";

static const Object *write_target(const Subject *subject) {
  return subject->bound->target->ranges[0]->table;
}

static bool find_fail(void *node, void *found) {
  *(bool *)found |= conflict_action_of(node) == CONFLICT__OR_FAIL;
  return true;
}

// A trigger may write to any table, so then the whole schema counts, with what the tree lacks.
static bool may_act_as_fail(const Subject *subject) {
  const Catalog *catalog = subject->catalog;
  Conflict stated = subject->statement->write->conflict;
  bool has_triggers = catalog_has_kind(catalog, OBJECT_TRIGGER);
  bool found = stated == CONFLICT__OR_FAIL || catalog_has_kind(catalog, OBJECT_OPAQUE_PART) ||
               (has_triggers && catalog_has_kind(catalog, OBJECT_UNKNOWN));
  FOR_EACH_OBJECT(object, catalog) {
    if (has_triggers || (object == write_target(subject) && !stated))
      tree_walk(object->definition, find_fail, &found);
  }
  return found;
}

// Running something first would change what changes() or random() return.
static bool can_precede_write(const Subject *subject) {
  return is_write(subject->statement->verb) && !subject_has_run(subject) &&
         !subject->bound->error.kind && stores_rows(write_target(subject)) &&
         !has_volatile_call(subject->bound) && !subject->bound->has_side_effects;
}

static Side ask_contents(const Subject *subject, ReproStepKind kind) {
  Arena *arena = subject->arena;
  return ask_sql(
      subject, kind,
      print_select(arena, select_all_from(arena, source_of_table(arena, subject->catalog,
                                                                 write_target(subject)))),
      NULL);
}

// ---- Rollback ----

typedef struct {
  const Catalog *catalog;
  bool found;
} OpaqueSearch;

static bool find_opaque_write(void *node, void *context) {
  OpaqueSearch *search = context;
  const Statement *step = node;
  if (IS_NODE(node, statement) && is_write(step->verb)) {
    const Object *target = catalog_relation(search->catalog, step->name);
    search->found |= target && target->kind == OBJECT_OPAQUE;
  }
  return true;
}

// A module need not take part in transactions.
static bool trigger_may_write_opaque_table(const Catalog *catalog) {
  OpaqueSearch search = {catalog, catalog_has_kind(catalog, OBJECT_OPAQUE_PART) &&
                                      catalog_has_kind(catalog, OBJECT_OPAQUE)};
  FOR_EACH_OBJECT(object, catalog) {
    if (object->kind == OBJECT_TRIGGER)
      tree_walk(object->definition, find_opaque_write, &search);
  }
  return search.found;
}

// A write that ran out of its budget, or under OR ROLLBACK, would take an open transaction with it.
static bool can_replay_with_fault(const Subject *subject, Site site) {
  return can_precede_write(subject) && can_undo(subject) &&
         !database_in_transaction(subject_database(subject)) &&
         !trigger_may_write_opaque_table(subject->catalog);
}

static void check_rollback(const Subject *subject, Site site) {
  Side before = ask_contents(subject, REPRO_FIRST_QUERY);
  run_step(subject, "BEGIN");
  bool failed = ask_sql(subject, REPRO_WRITE, subject->sql, NULL).answer.status == STATUS_FAILED &&
                !may_act_as_fail(subject);
  if (!failed && database_in_transaction(subject_database(subject)))
    run_step(subject, "ROLLBACK");
  Side after = ask_contents(subject, REPRO_SECOND_QUERY);
  judge(subject, &before, &after, failed ? FAILURE_CHANGES_NOTHING : "ROLLBACK undoes a write.");
  if (database_in_transaction(subject_database(subject)))
    run_step(subject, "ROLLBACK");
}

// ---- The outcome ----

// The `model` oracle makes the same check, so this makes it only without that, or for a saved case.
static bool needs_outcome_check(const Subject *subject, Site site) {
  return (subject->replayed || !oracle_set_has(subject->options->oracles, ORACLE_ID__MODEL)) &&
         has_prediction_to_check(subject, site);
}

// ---- Integrity ----

static bool may_break_integrity(const Subject *subject, Site site) {
  const Statement *statement = subject->statement;
  Verb verb = statement->verb;
  if (verb == VERB__RAW)
    return !starts_with_keyword(subject->sql, (const char *const[]){"EXPLAIN", NULL}) &&
           !subject_is_query(subject);
  // The check would hide what a failed RENAME has done to the schema in memory. DROP COLUMN also
  // rewrites rows, which its failure must leave sound.
  if (is_alter(verb))
    return verb == VERB__DROP_COLUMN || subject_answer(subject)->status == STATUS_OK;
  if (verb == VERB__PRAGMA)
    return pragma_traits(statement->pragma)->checks_integrity;
  return is_write(verb) || verb == VERB__CREATE_INDEX || verb == VERB__REINDEX ||
         verb == VERB__VACUUM || verb == VERB__OPEN || verb == VERB__ROLLBACK_TO;
}

static void check_integrity(const Subject *subject, Site site) {
  add_step(subject, (ReproStep){REPRO_WRITE, subject->sql, 0});
  subject_answer(subject);
  Side report = ask_sql(subject, REPRO_FIRST_QUERY, "PRAGMA integrity_check", NULL);
  Side healthy = ask_sql(subject, REPRO_SECOND_QUERY, "SELECT 'ok'", NULL);
  healthy.is_right = true;
  Reason doubt = answers_differ(subject, &report, &healthy)
                     ? excuse_of_complaints(subject, &report.answer.rows)
                     : REASON_NONE;
  if (doubt)
    record_inconclusive(subject, doubt);
  else
    judge(subject, &report, &healthy,
          "Every index agrees with its table, and every row with its constraints.");
}

static const OracleVariant VARIANTS[] = {
    {VARIANT__DML_ROLLBACK, 4, AT_STATEMENT, 1, can_replay_with_fault, check_rollback, FROM_TEXT,
     .capabilities = CAN_UNDO},
    {VARIANT__DML_OUTCOME, 100, AT_STATEMENT, 1, needs_outcome_check, check_prediction},
    {VARIANT__DML_INTEGRITY, 40, AT_STATEMENT, 1, may_break_integrity, check_integrity, FROM_TEXT,
     .traits.checks_integrity = true},
};

const Oracle DML_ORACLE = {ORACLE_ID__DML, PHASE_BEFORE_RUN, NEEDS_NO_SET_UP,
                           VARIANTS_OF(VARIANTS)};
