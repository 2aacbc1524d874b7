#include "harness/oracles/reference/divergence.h"

#include "harness/ambiguity/write_reach.h"
#include "harness/subject/derive.h"
#include "harness/subject/hooks.h"
#include "harness/subject/state.h"
#include "harness/subject/table_use.h"

Divergence *divergence_of(const Subject *subject) {
  return follower_state(subject->progress->state, &REFERENCE_FOLLOWER);
}

// ---- Questions ----

static bool gives_choice(const void *node) {
  return (IS_NODE(node, expr) && ((const Expr *)node)->select) || IS_NODE(node, foreign_key) ||
         is_partial_action(node);
}

static bool sets_off_more(const Catalog *catalog, const Object *table) {
  FOR_EACH_OBJECT(child, catalog) {
    if (child != table && child->kind == OBJECT_TABLE && mentions(child->definition, table->name))
      return true;
  }
  return has_triggers(catalog, table);
}

bool is_plain_write(const Subject *subject) {
  const Bound *bound = subject->bound;
  if (!is_write(subject->statement->verb) || bound->error.kind || has_volatile_call(bound) ||
      bound->n_queries > (bound->query != NULL) || subject->statement->write->n_from)
    return false;
  const Object *table = bound->target->ranges[0]->table;
  if (table->kind != OBJECT_TABLE || calls_volatile_function(table->definition) ||
      sets_off_more(subject->catalog, table))
    return false;
  if (subject->statement->verb == VERB__INSERT)
    return lists_its_rows(bound->query) && !may_draw_rowids(subject, table);
  return !tree_any(subject->statement, gives_choice) && !tree_any(table->definition, gives_choice);
}

bool is_comparable_table(const Subject *subject, const Object *table) {
  const ReferenceHooks *hooks = &hooks_of(subject)->reference;
  return (stores_rows(table) || (hooks->holds_own_rows && hooks->holds_own_rows(subject, table))) &&
         !has_name(divergence_of(subject)->left_out, table->name) &&
         table_is_sound(subject, table->name);
}

// An internal table holds the same as on the other build only until rows are copied.
static bool has_diverged(const Subject *subject, const char *name) {
  const Divergence *divergence = divergence_of(subject);
  const ReferenceHooks *hooks = &hooks_of(subject)->reference;
  const Object *table = catalog_relation(subject->catalog, name);
  FOR_EACH(other, divergence->left_out.items, divergence->left_out.n_items) {
    if (same_name(*other, name) ||
        (table &&
         (table->is_reflective ||
          (hooks->takes_rows_from && hooks->takes_rows_from(subject->arena, table, *other)))))
      return true;
  }
  return (subject->is_throttled && subject->statement->verb != VERB__SELECT &&
          has_name(divergence->unsettled, name)) ||
         (divergence->has_copied_rows && internal_table_owner(subject->catalog, name));
}

bool uses_diverged_table(const Subject *subject) {
  const Divergence *divergence = divergence_of(subject);
  if (!divergence->left_out.n_items && !divergence->unsettled.n_items &&
      !divergence->has_copied_rows)
    return false;
  Strings used = tables_used(subject, subject->sql);
  FOR_EACH(name, used.items, used.n_items) {
    if (has_diverged(subject, *name))
      return true;
  }
  return divergence->left_out.n_items && !is_query_or_write(subject->statement->verb);
}

// ---- Bringing tables together ----

static void leave_out(const Subject *subject, const char *name) {
  if (*name)
    add_name(subject->progress->state->arena, &divergence_of(subject)->left_out, name);
}

static void copy_sequence(const Subject *subject, const Object *table) {
  const ReferenceHooks *hooks = &hooks_of(subject)->reference;
  if (hooks->copy_sequence)
    hooks->copy_sequence(subject, table);
}

typedef enum { ROWS_WERE_SAME, ROWS_ARE_COPIED, ROWS_STILL_DIFFER } CopyResult;

static CopyResult copy_table(const Subject *subject, const Object *table) {
  const ReferenceHooks *hooks = &hooks_of(subject)->reference;
  const char *sql = differing_rows_sql(subject, table);
  Answer own = run_aside_in_full(subject, sql);
  // Then the script has not yet used the file in this transaction, or another connection has it.
  if (own.status == STATUS_BUSY)
    return ROWS_WERE_SAME;
  Answer other = run_on_reference_aside(subject, sql);
  copy_sequence(subject, table);
  if (own.status != STATUS_OVER_BUDGET && answers_match(subject->arena, &own, &other, false))
    return ROWS_WERE_SAME;
  if (own.status != STATUS_OK || other.status != STATUS_OK || own.rows.width != other.rows.width ||
      !hooks->copy_rows || !hooks->copy_rows(subject, table, &own.rows, &other.rows))
    return ROWS_STILL_DIFFER;
  other = run_on_reference_aside(subject, sql);
  return answers_match(subject->arena, &own, &other, false) ? ROWS_ARE_COPIED : ROWS_STILL_DIFFER;
}

// Returns whether it differed.
static bool bring_together(const Subject *subject, const Object *table) {
  Arena scratch = {0};
  Subject with_scratch = *subject;
  with_scratch.arena = &scratch;
  CopyResult result = copy_table(&with_scratch, table);
  arena_free(&scratch);
  divergence_of(subject)->has_copied_rows |= result != ROWS_WERE_SAME;
  if (result == ROWS_STILL_DIFFER)
    leave_out(subject, table->name);
  return result != ROWS_WERE_SAME;
}

// NULL stands for all tables. Returns whether one differed.
static bool bring_tables_together(const Subject *subject, const Strings *names) {
  bool has_differed = false;
  FOR_EACH_OBJECT(table, subject->catalog) {
    if ((!names || has_name(*names, table->name)) && is_comparable_table(subject, table))
      has_differed |= bring_together(subject, table);
  }
  return has_differed;
}

// A rollback to a savepoint could undo the copy and not the write.
void settle_tables(const Subject *subject) {
  State *state = subject->progress->state;
  if (!state->reference || !divergence_of(subject)->unsettled.n_items)
    return;
  if (bring_tables_together(subject, &divergence_of(subject)->unsettled))
    subject->progress->on_reference = NULL;
  if (!database_in_transaction(state->database))
    divergence_of(subject)->unsettled = (Strings){0};
}

void note_tables_compared(const Subject *subject, bool are_same) {
  divergence_of(subject)->tables = are_same ? TABLES_ARE_SAME : TABLES_DIFFER;
  divergence_of(subject)->has_uncompared_writes = false;
}

// ---- After each statement ----

bool is_raw_and_uses_rows(const Subject *subject) {
  return subject->statement->verb == VERB__RAW && !engine_says(subject, EVALUATES_NO_ROWS);
}

bool may_change_tables(const Subject *subject) {
  Verb verb = subject->statement->verb;
  if (subject_is_query(subject))
    return subject->progress->has_written;
  return is_write(verb) || is_alter(verb) || verb == VERB__CREATE_TABLE_AS ||
         verb == VERB__VACUUM || is_raw_and_uses_rows(subject);
}

// NULL stands for all tables.
static void note_unsettled(const Subject *subject, const Strings *names) {
  FOR_EACH_OBJECT(table, subject->catalog) {
    if (is_table(table) && (!names || has_name(*names, table->name)))
      add_name(subject->progress->state->arena, &divergence_of(subject)->unsettled, table->name);
  }
}

// VACUUM may number the rows of any table afresh.
static void follow_write(const Subject *subject) {
  Divergence *divergence = divergence_of(subject);
  bool is_plain = subject->progress->outcome.answer.status == STATUS_OK && is_plain_write(subject);
  if (divergence->tables == TABLES_DIFFER) {
    bring_tables_together(subject, NULL);
  } else if (divergence->tables == TABLES_ARE_SAME) {
    // A row that is skipped may have used up a number.
    FOR_EACH_OBJECT(table, subject->catalog) {
      copy_sequence(subject, table);
    }
  } else if (is_plain) {
    divergence->has_uncompared_writes = true;
  } else {
    Strings written = tables_written(subject);
    const Strings *names = is_write(subject->statement->verb) ? &written : NULL;
    if (subject->is_throttled)
      note_unsettled(subject, names);
    else
      bring_tables_together(subject, names);
  }
}

// Returns false if it cannot tell what has come to differ.
static bool leave_out_what_it_defines(const Subject *subject) {
  const Statement *statement = subject->statement;
  const Effects *effects = &subject->progress->effects;
  VerbCategory category = verb_traits(statement->verb)->category;
  if (category == CATEGORY_CREATE || category == CATEGORY_ALTER ||
      statement->verb == VERB__DROP_TABLE || statement->verb == VERB__DROP_VIEW) {
    leave_out(subject, statement->name);
    leave_out(subject, statement->verb == VERB__RENAME_TABLE ? statement->new_name : "");
    leave_out(subject, statement->index     ? statement->index->table
                       : statement->trigger ? statement->trigger->table
                                            : "");
    return true;
  }
  FOR_EACH(name, effects->touched.items, effects->touched.n_items) {
    leave_out(subject, *name);
  }
  // The engine may have refused a statement outside the tree before it said what that touches.
  if (statement->verb == VERB__RAW)
    return subject_answer(subject)->status == STATUS_OK && !effects->settings_changed.n_items &&
           !effects->attaches;
  // What is dropped was never made on the other build.
  return is_query_or_write(statement->verb) ||
         has_name(divergence_of(subject)->left_out, statement->name);
}

static void roll_back_reference(const Subject *subject) {
  Database *reference = subject->progress->state->reference;
  if (reference)
    database_run(reference, subject->arena, "ROLLBACK", NULL);
}

// Only one of the two has succeeded, or they have failed in different ways.
static void follow_different_ends(const Subject *subject, const Answer *on_reference) {
  State *state = subject->progress->state;
  const Answer *own = subject_answer(subject);
  if (own->status != STATUS_OK && !database_in_transaction(state->database) &&
      database_in_transaction(state->reference))
    roll_back_reference(subject);
  bool has_one_succeeded = own->status == STATUS_OK || on_reference->status == STATUS_OK;
  if (database_in_transaction(state->database) != database_in_transaction(state->reference) ||
      own->status == STATUS_BUSY || on_reference->status == STATUS_BUSY ||
      (has_one_succeeded && !subject_is_query(subject) && !leave_out_what_it_defines(subject)))
    give_up_reference(subject);
  else if (!subject_is_query(subject) || subject->progress->has_written)
    bring_tables_together(subject, NULL);
}

// A query matters to what follows if it writes, takes a lock or makes a connection read its schema.
static bool leaves_no_trace(const Subject *subject) {
  return subject->statement->verb == VERB__SELECT && !engine_says(subject, MAY_LOCK_FILE) &&
         !query_has_side_effects(subject);
}

void follow_on_reference(const Subject *subject) {
  State *state = subject->progress->state;
  const Answer *own = subject_answer(subject);
  if (!state->reference || own->status == STATUS_REFUSED || leaves_no_trace(subject) ||
      divergence_of(subject)->has_followed_statement)
    return;
  divergence_of(subject)->has_followed_statement = true;
  const Answer *on_reference = reference_answer(subject);
  if (own->status != on_reference->status ||
      database_in_transaction(state->database) != database_in_transaction(state->reference))
    follow_different_ends(subject, on_reference);
  else if (!did_not_compile(own->status) && may_change_tables(subject))
    follow_write(subject);
}

// ---- The follower ----

static void after_binding(const Subject *subject) {
  divergence_of(subject)->tables = TABLES_UNCOMPARED;
  divergence_of(subject)->has_followed_statement = false;
}

static void before_checks(const Subject *subject) {
  if (subject->statement->verb != VERB__SELECT && !subject->is_throttled)
    settle_tables(subject);
}

static void after_check(const Subject *subject) {
  const Progress *progress = subject->progress;
  if (!progress->has_lost_transaction || !has_reference(subject))
    return;
  if (subject_has_run(subject))
    reference_answer(subject);
  roll_back_reference(subject);
}

const Follower REFERENCE_FOLLOWER = {sizeof(Divergence),
                                     {[AFTER_BINDING] = after_binding,
                                      [BEFORE_CHECKS] = before_checks,
                                      [AFTER_EACH_CHECK] = after_check,
                                      [AFTER_CHECKS] = follow_on_reference}};
