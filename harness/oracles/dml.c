// A write changes nothing if it fails or is rolled back. A driver may add variants that look for
// damage.
#include "grammar/syntax/print.h"
#include "harness/oracles/oracle.h"
#include "harness/subject/derive.h"
#include "harness/subject/hooks.h"

static const char FAILURE_CHANGES_NOTHING[] =
    "A statement that fails changes nothing, unless its conflict action is FAIL.";

static const Object *write_target(const Subject *subject) {
  return subject->bound->target->ranges[0]->table;
}

static bool acts_as_fail(const void *node) {
  return conflict_action_of(node) == CONFLICT__OR_FAIL;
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
      found |= tree_any(object->definition, acts_as_fail);
  }
  return found;
}

// Running something first would change what changes() or random() return.
static bool can_precede_write(const Subject *subject) {
  return is_write(subject->statement->verb) && !subject_has_run(subject) &&
         !subject->bound->error.kind && stores_rows(write_target(subject)) &&
         !has_volatile_call(subject->bound) && !subject->bound->has_side_effects;
}

static Side ask_contents(const Subject *subject, ReproLineKind kind) {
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
  const Statement *write = node;
  if (IS_NODE(node, statement) && is_write(write->verb)) {
    const Object *target = catalog_relation(search->catalog, write->name);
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
static bool can_roll_back(const Subject *subject, Site site) {
  return can_precede_write(subject) && engine_says(subject, MAY_UNDO_WRITES) &&
         !in_transaction(subject) && !trigger_may_write_opaque_table(subject->catalog);
}

static void check_rollback(const Subject *subject, Site site) {
  Side before = ask_contents(subject, REPRO_FIRST_QUERY);
  run_in_repro(subject, "BEGIN");
  bool failed = ask_sql(subject, REPRO_WRITE, subject->sql, NULL).answer.status == STATUS_FAILED &&
                !may_act_as_fail(subject);
  if (!failed && in_transaction(subject))
    run_in_repro(subject, "ROLLBACK");
  Side after = ask_contents(subject, REPRO_SECOND_QUERY);
  judge(subject, &before, &after, failed ? FAILURE_CHANGES_NOTHING : "ROLLBACK undoes a write.");
  if (in_transaction(subject))
    run_in_repro(subject, "ROLLBACK");
}

static const OracleVariant VARIANTS[] = {
    {VARIANT__DML_ROLLBACK, 4, AT_STATEMENT, 1, can_roll_back, check_rollback, FROM_TEXT,
     .capabilities = CAN_UNDO},
};

const Oracle DML_ORACLE = {ORACLE_ID__DML, PHASE_BEFORE_RUN, NEEDS_NO_SET_UP,
                           VARIANTS_OF(VARIANTS)};
