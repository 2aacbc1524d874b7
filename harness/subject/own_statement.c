// Runs the statement under test, and keeps the catalog and the followers in step with it.
#include "grammar/syntax/lex.h"
#include "harness/subject/derive.h"
#include "harness/subject/hooks.h"
#include "harness/subject/scratch.h"
#include "harness/subject/state.h"
#include "harness/subject/table_use.h"

// ---- What the script has done ----

bool in_transaction(const Subject *subject) {
  return database_in_transaction(subject->progress->state->database);
}

bool began_in_transaction(const Subject *subject) {
  return subject->progress->began_in_transaction;
}

bool has_mismatch(const Subject *subject) {
  return subject->progress->outcome.mismatch;
}

// ---- The statement itself ----

bool learn_relation(State *state, const char *name) {
  const Engine *engine = state->options.engine;
  if (engine_can(engine, CAN_READ_CATALOG))
    return engine->driver->learn_relation(state, name);
  catalog_forget(&state->catalog, state->arena, name);
  return false;
}

static void learn_or_forget(const Subject *subject, const char *name) {
  State *state = subject->progress->state;
  if (!engine_says(subject, MAY_READ_SCHEMA))
    catalog_forget(&state->catalog, state->arena, name);
  else
    learn_relation(state, name);
}

// What a table's triggers and keys are matters to the checks of other tables too, so it cannot
// wait until the table is used.
static void learn_if_unknown(const Subject *subject, const char *name) {
  const char *schema = subject->statement->schema;
  const Object *table = *name ? catalog_relation_in(subject->catalog, schema, name) : NULL;
  if (table && (table->kind == OBJECT_UNKNOWN || table->kind == OBJECT_OPAQUE))
    learn_or_forget(subject, name);
}

static void record_success(const Subject *subject) {
  const Effects *effects = &subject->progress->effects;
  State *state = subject->progress->state;
  const Statement *statement = subject->statement;
  if (is_shell_command(statement->verb)) {
    tell_followers(subject, AFTER_SUCCESS);
    return;
  }
  catalog_apply_bound(&state->catalog, state->arena, statement, subject->bound);
  tell_followers(subject, AFTER_SUCCESS);
  if (!is_query_or_write(statement->verb)) {
    learn_if_unknown(subject, statement->name);
    learn_if_unknown(subject, statement->new_name);
  }
  FOR_EACH(name, effects->touched.items, effects->touched.n_items) {
    learn_or_forget(subject, *name);
  }
}

// An aggregate without GROUP BY returns a row whether or not its filter kept one.
static bool filter_kept_a_row(const Subject *subject) {
  const Query *query = subject->bound->query;
  if (is_write(subject->statement->verb))
    return subject->progress->changes > 0;
  if (!subject->progress->outcome.answer.rows.count || subject->bound->error.kind || !query)
    return subject->progress->outcome.answer.rows.count > 0;
  const Scope *arm = query->arms[0];
  if (!is_grouped(arm) || arm->core->n_group_by)
    return true;
  Core *filter = rows_of(subject->arena, arm);
  core_add_result(subject->arena, filter, expr_integer(subject->arena, 1), "");
  Select *select = with_ctes(subject->arena, subject->bound, select_of(subject->arena, filter));
  select->limit = expr_integer(subject->arena, 1);
  return run_select_aside(subject, select).rows.count > 0;
}

bool subject_has_run(const Subject *subject) {
  return subject->progress->has_run;
}

// Not every such function is flagged. Some show only in what they write.
bool query_has_side_effects(const Subject *subject) {
  const Bound *bound = subject->bound;
  const Progress *progress = subject->progress;
  subject_answer(subject);
  return bound->has_side_effects || progress->effects.touched.n_items ||
         progress->effects.calls_volatile_function ||
         (progress->has_written && (bound->error.kind || has_volatile_call(bound)));
}

bool subject_is_query(const Subject *subject) {
  if (subject->statement->verb != VERB__RAW)
    return subject->statement->verb == VERB__SELECT;
  Token first = lex_significant_token(subject->sql);
  return token_is(&first, "SELECT") || token_is(&first, "VALUES") ||
         (token_is(&first, "WITH") && subject_answer(subject)->is_read_only);
}

void follow_check(const Subject *subject) {
  State *state = subject->progress->state;
  if (state->is_in_transaction && !database_in_transaction(state->database)) {
    state->is_in_transaction = false;
    subject->progress->has_lost_transaction = true;
    catalog_roll_back(&state->catalog);
  }
  tell_followers(subject, AFTER_EACH_CHECK);
}

const Answer *subject_answer(const Subject *subject) {
  Progress *progress = subject->progress;
  State *state = progress->state;
  Answer *answer = &progress->outcome.answer;
  if (progress->has_run)
    return answer;
  progress->has_run = true;
  progress->began_in_transaction = database_in_transaction(state->database);
  Verb verb = subject->statement->verb;
  const RunOptions options = {.effects = needs_watching(subject) ? &progress->effects : NULL,
                              .most_steps = most_own_steps(subject),
                              .is_own = true,
                              .is_write = is_write(verb)};
  tell_followers(subject, BEFORE_RUN);
  int written_before = database_changes(state->database).total;
  *answer = send_for(subject, progress->arena, subject->sql, &options);
  Changes changes = database_changes(state->database);
  progress->changes = changes.latest;
  progress->has_written = changes.total != written_before;
  assume_unreported_effects(subject);
  if (answer->status == STATUS_OK)
    record_success(subject);
  state->is_in_transaction = database_in_transaction(state->database);
  if (!state->is_in_transaction)
    catalog_roll_back(&state->catalog);
  tell_followers(subject, AFTER_RUN);
  if (progress->has_written || progress->effects.touched.n_items)
    drop_plain_copies(subject);
  progress->is_nonempty = answer->status == STATUS_OK && filter_kept_a_row(subject);
  return answer;
}
