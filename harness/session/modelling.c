#include "harness/session/modelling.h"

#include "engines/sqlite/followers/damage.h"
#include "engines/sqlite/followers/files.h"
#include "grammar/syntax/print.h"
#include "harness/subject/state.h"

#include <stdlib.h>

enum { MOST_MODEL_STEPS = 2000000 };

// ---- What the host provides ----

const char *contents_sql(const Subject *subject, const Object *table, bool with_rowid) {
  Arena *arena = subject->arena;
  Core *core = core_from(arena, source_of_table(arena, subject->catalog, table));
  core->from[0]->not_indexed = true;
  core_add_result(arena, core, NULL, "");
  if (with_rowid && rowid_name(table))
    core_add_result(arena, core, expr_column(arena, "", rowid_name(table)), "");
  return print_select(arena, select_of(arena, core));
}

const char *sequence_sql(Arena *arena, const Object *table) {
  return arena_format(arena, "SELECT ifnull(max(seq), 0) FROM %s.sqlite_sequence WHERE name = %s",
                      print_name(arena, table->schema),
                      print_expr(arena, expr_text(arena, table->name)));
}

static int by_last_value(const void *left, const void *right, void *width) {
  size_t last = *(size_t *)width - 1;
  return value_compare(&((const StoredRow *)left)->values[last],
                       &((const StoredRow *)right)->values[last], COLLATION__BINARY);
}

static const Value *with_hidden_columns(Arena *arena, const Object *table, const Value *shown) {
  Value *row = NEW_ARRAY(arena, Value, table->columns.n_items + 1);
  for (size_t i = 0; i < table->columns.n_items; i++) {
    if (!table->columns.items[i].hidden)
      row[i] = *shown++;
  }
  if (rowid_name(table))
    row[place_of_rowid(table)] = row[table->columns.n_items] = *shown;
  return row;
}

static size_t shown_width(const Object *table) {
  size_t width = rowid_name(table) != NULL;
  FOR_EACH(column, table->columns.items, table->columns.n_items) {
    width += !column->hidden;
  }
  return width;
}

Rows shown_rows(Arena *arena, const Object *table, const Contents *contents, bool with_rowid) {
  Rows rows = {0, contents->n_rows, NEW_ARRAY(arena, Value, contents->width * contents->n_rows)};
  Value *next = rows.values;
  for (size_t i = 0; i < contents->n_rows * contents->width; i++) {
    size_t place = i % contents->width;
    if (place < table->columns.n_items ? !table->columns.items[place].hidden
                                       : with_rowid && rowid_name(table))
      *next++ = contents->rows[i / contents->width].values[place];
  }
  rows.width = shown_width(table) - (!with_rowid && rowid_name(table));
  return rows;
}

// Each row takes the model several steps, so it could not finish with such a table.
static bool is_too_large(const Subject *subject, const Object *table) {
  enum { MOST_ROWS = MOST_MODEL_STEPS / 8 };
  return subject->options->database_file &&
         run_aside(subject, arena_format(subject->arena, "%s LIMIT 1 OFFSET %d",
                                         contents_sql(subject, table, false), MOST_ROWS))
             .rows.count;
}

static const Contents *read_from_engine(const Subject *subject, const Object *table) {
  Arena *arena = subject->arena;
  if (is_too_large(subject, table))
    return NULL;
  Answer answer = run_aside(subject, contents_sql(subject, table, true));
  Rows sequence =
      has_autoincrement(table) ? run_aside(subject, sequence_sql(arena, table)).rows : (Rows){0};
  if (answer.status != STATUS_OK || answer.rows.width != shown_width(table) ||
      (table->has_rowid && !rowid_name(table)) ||
      (sequence.count && sequence.values->type != VALUE_INTEGER))
    return NULL;
  Contents *contents = NEW(arena, Contents);
  *contents = empty_contents(table);
  contents->sequence = sequence.count ? sequence.values->integer : 0;
  for (size_t i = 0; i < answer.rows.count; i++)
    PUSH(arena, contents, rows,
         ((StoredRow){with_hidden_columns(arena, table, rows_at(&answer.rows, i))}));
  if (table->has_rowid && contents->n_rows)
    qsort_r(contents->rows, contents->n_rows, sizeof(StoredRow), by_last_value, &contents->width);
  return contents;
}

// A module writes its own tables unseen, and the name of a doubted table may be another's.
static bool can_be_stored(const Subject *subject, const Object *table) {
  const State *state = subject->progress->state;
  return state->modelling.follows && is_modelled_table(table) &&
         table_is_sound(subject, table->name) &&
         !internal_table_owner(subject->catalog, table->name);
}

const Contents *stored_contents(const Subject *subject, const Object *table) {
  return can_be_stored(subject, table) ? store_find(&subject->progress->state->modelling.store,
                                                    subject->catalog->data_version, table)
                                       : NULL;
}

static const Contents *contents_of(void *context, const Object *table) {
  const Subject *subject = context;
  State *state = subject->progress->state;
  const Contents *contents = stored_contents(subject, table);
  if (contents || (subject_has_run(subject) && subject->statement->verb != VERB__SELECT))
    return contents;
  contents = read_from_engine(subject, table);
  if (!contents || !can_be_stored(subject, table))
    return contents;
  if (state->options.stats)
    state->options.stats->model_tables_read++;
  state->catalog.data_version =
      store_with(&state->modelling.store, state->catalog.data_version, contents);
  return store_find(&state->modelling.store, state->catalog.data_version, table);
}

static bool run_for_model(void *context, const Select *select, const Rows *parameters, Rows *rows) {
  const Subject *subject = context;
  Answer answer = run_aside_with(subject, print_select(subject->arena, select), parameters);
  *rows = answer.rows;
  if (subject->options->stats)
    subject->options->stats->model_loans++;
  return answer.status == STATUS_OK;
}

static Encoding encoding_of(const Subject *subject) {
  Answer answer = run_aside(subject, "PRAGMA encoding");
  const char *name = answer.rows.count ? answer.rows.values[0].bytes : "";
  return strcmp(name, "UTF-16le") == 0   ? ENCODING_UTF16LE
         : strcmp(name, "UTF-16be") == 0 ? ENCODING_UTF16BE
                                         : ENCODING_UTF8;
}

// A new database has them all off. defer_foreign_keys goes off again by itself.
static Settings settings_of(const Subject *subject) {
  State *state = subject->progress->state;
  Settings *settings = &state->modelling.settings;
  if (state->modelling.settings_are_stale) {
    settings->encoding = encoding_of(subject);
    settings->has_foreign_keys = pragma_is_on(subject, PRAGMA_ID__foreign_keys);
    settings->has_recursive_triggers = pragma_is_on(subject, PRAGMA_ID__recursive_triggers);
  }
  if (state->modelling.settings_are_stale || settings->defers_foreign_keys)
    settings->defers_foreign_keys = pragma_is_on(subject, PRAGMA_ID__defer_foreign_keys);
  settings->like_has_case = damage_of(subject)->pragmas.like_has_case;
  settings->ignores_checks = damage_of(subject)->pragmas.ignores_checks;
  state->modelling.settings_are_stale = false;
  return *settings;
}

static ModelHost host_for(const Subject *subject, uint64_t fuzzing_steps) {
  bool is_fuzzing = subject->options->budget.steps <= FUZZING_BUDGET.steps;
  return (ModelHost){contents_of,
                     run_for_model,
                     (void *)subject,
                     subject->catalog,
                     subject->dialect,
                     settings_of(subject),
                     subject_parameters(subject),
                     subject->progress->state->modelling.owns_violations,
                     is_fuzzing && fuzzing_steps < MOST_MODEL_STEPS ? fuzzing_steps
                                                                    : MOST_MODEL_STEPS};
}

// The same subject, with memory that outlasts each check.
static Subject *lasting(const Subject *subject) {
  Subject *copy = arena_copy(subject->progress->arena, subject, sizeof *subject);
  copy->arena = subject->progress->arena;
  return copy;
}

// ---- Queries ----

static ModelHost host_for_query(const Subject *subject) {
  enum { FACTOR = 20, LEAST_STEPS = 20000 };
  return host_for(subject, LEAST_STEPS + FACTOR * subject_answer(subject)->steps);
}

ModelAnswer model_answer_with(const Subject *subject, const Bound *bound, Rows parameters) {
  ModelHost host = host_for_query(subject);
  host.parameters = parameters;
  return model_answer(subject->arena, &host, bound, NULL);
}

static ModelAnswer answer_to(const Subject *subject, const Bound *bound) {
  return model_answer_with(subject, bound, subject_parameters(subject));
}

const ModelAnswer *model_answer_to_statement(const Subject *subject) {
  Progress *progress = subject->progress;
  if (!progress->model_answer) {
    ModelAnswer answer = answer_to(lasting(subject), subject->bound);
    progress->model_answer = arena_copy(progress->arena, &answer, sizeof answer);
  }
  return progress->model_answer;
}

static bool can_be_modelled(const Subject *subject, const Bound *bound) {
  return subject->statement->verb == VERB__SELECT && !subject->is_throttled && !bound->error.kind;
}

ModelAnswer model_answer_to(const Subject *subject, const Bound *bound) {
  if (!can_be_modelled(subject, bound))
    return (ModelAnswer){.end = MODEL_DOES_NOT_COVER};
  return bound == subject->bound ? *model_answer_to_statement(subject) : answer_to(subject, bound);
}

ModelAnswer model_explore(const Subject *subject, const Bound *bound, Exploration *exploration) {
  enum { MORE_STEPS = 4 };
  const ModelAnswer *usual = bound == subject->bound ? subject->progress->model_answer : NULL;
  if (!can_be_modelled(subject, bound) || (usual && usual->end && usual->end != MODEL_MEETS_ERROR))
    return (ModelAnswer){.end = MODEL_DOES_NOT_COVER};
  Subject in_arena = *subject;
  in_arena.arena = exploration->arena;
  ModelHost host = host_for_query(&in_arena);
  host.most_steps *= MORE_STEPS;
  return model_answer(exploration->arena, &host, bound, exploration);
}

uint64_t effort_for_choices(const Subject *subject) {
  enum { SHARE_OF_BUDGET = 4 };
  uint64_t steps = subject->options->budget.steps / SHARE_OF_BUDGET;
  return steps < MOST_MODEL_STEPS ? steps : MOST_MODEL_STEPS;
}

Reason reason_of_model(const ModelAnswer *answer) {
  static const Reason ends[] = {[MODEL_MEETS_ERROR] = REASON_ERROR,
                                [MODEL_OVER_BUDGET] = REASON_BUDGET,
                                [MODEL_DOES_NOT_COVER] = REASON_NOT_MODELLED,
                                [MODEL_CANNOT_BOUND] = REASON_NOT_MODELLED};
  return answer->end ? ends[answer->end] : main_reason(answer->reasons);
}

// ---- Other statements ----

static bool can_be_predicted(const Subject *subject) {
  const State *state = subject->progress->state;
  const Damage *damage = damage_of(subject);
  bool is_in_transaction = database_in_transaction(state->database);
  // Outside a transaction, to read a table would turn the pragma off.
  return state->modelling.follows && !subject->is_throttled && !subject->bound->error.kind &&
         is_in_transaction == catalog_in_transaction(subject->catalog) && undo_is_safe(damage) &&
         !damage->pragmas.can_write_schema && !damage->has_edited_schema &&
         !damage->pragmas.alters_as_of_old && uses_only_sound_tables(subject) &&
         (is_in_transaction || !settings_of(subject).defers_foreign_keys);
}

static void predict_statement(const Subject *subject) {
  // The second is what the model's work costs, in the engine's steps.
  enum { FUZZING_STEPS = 100000, STEPS_FOR_A_ROW = 20 };
  Verb verb = subject->statement->verb;
  Progress *progress = subject->progress;
  if (verb == VERB__SELECT || verb == VERB__PRAGMA || is_shell_command(verb) ||
      !progress->tree_is_faithful || !can_be_predicted(subject))
    return;
  subject = lasting(subject);
  progress->host = host_for(subject, FUZZING_STEPS);
  Prediction prediction =
      model_predict(subject->arena, &progress->host, subject->statement, subject->bound, NULL);
  progress->host.catalog = arena_copy(subject->arena, subject->catalog, sizeof(Catalog));
  progress->prediction = arena_copy(subject->arena, &prediction, sizeof prediction);
  FOR_EACH(contents, prediction.tables, prediction.n_tables) {
    progress->throttled_steps += STEPS_FOR_A_ROW * (*contents)->n_rows;
  }
}

const Prediction *prediction_of_statement(const Subject *subject) {
  return subject->progress->prediction;
}

bool has_reopened_known_file(const Subject *subject) {
  return subject->statement->verb == VERB__OPEN && subject_answer(subject)->status == STATUS_OK &&
         is_as_remembered(subject) && undo_is_safe(damage_of(subject)) &&
         !damage_of(subject)->tables.names.n_items;
}

Prediction predict_again(const Subject *subject, Exploration *exploration) {
  Subject before = *subject;
  Arena scratch = {0};
  before.arena = &scratch;
  ModelHost host = subject->progress->host;
  before.catalog = host.catalog;
  host.context = &before;
  Prediction prediction =
      model_predict(&scratch, &host, subject->statement, subject->bound, exploration);
  prediction = copy_of_prediction(exploration->arena, &prediction);
  arena_free(&scratch);
  return prediction;
}

// It must not depend on which checks were made, or a finding would not replay without them.
static bool ended_as_predicted(const Subject *subject) {
  const Progress *progress = subject->progress;
  const Prediction *prediction = progress->prediction;
  Status status = progress->outcome.answer.status;
  if (!prediction || reason_of_model(&prediction->answer) || progress->has_differed)
    return false;
  bool has_ended_transaction =
      catalog_in_transaction(progress->host.catalog) && !catalog_in_transaction(subject->catalog);
  return prediction->failure ? progress->outcome.answer.breaks_constraint &&
                                   has_ended_transaction == prediction->rolls_back
                             : status == STATUS_OK;
}

static bool may_change_rows(const Subject *subject) {
  const Statement *statement = subject->statement;
  const Progress *progress = subject->progress;
  if (statement->verb == VERB__PRAGMA)
    return statement->pragma == PRAGMA_ID__case_sensitive_like;
  if (did_not_compile(progress->outcome.answer.status))
    return false;
  if (is_shell_command(statement->verb) || progress->outcome.answer.status == STATUS_BUSY)
    return progress->has_differed;
  // Such as PRAGMA integrity_check.
  const Answer *answer = &progress->outcome.answer;
  bool only_reports = statement->verb == VERB__RAW && answer->is_read_only && answer->rows.width;
  return !(subject_is_query(subject) || only_reports) || progress->has_written ||
         progress->effects.touched.n_items || progress->has_differed;
}

static void follow_statement(const Subject *subject) {
  State *state = subject->progress->state;
  Modelling *modelling = &state->modelling;
  const Statement *statement = subject->statement;
  const Prediction *prediction = subject->progress->prediction;
  modelling->settings_are_stale |= statement->verb == VERB__PRAGMA || statement->verb == VERB__RAW;
  if (statement->verb == VERB__PRAGMA && statement->pragma == PRAGMA_ID__defer_foreign_keys)
    modelling->owns_violations &= statement->setting != 0;
  if (!may_change_rows(subject))
    return;
  bool is_expected = ended_as_predicted(subject);
  modelling->owns_violations = is_expected && prediction->owns_violations;
  if (!is_expected || prediction->depends_on_order)
    state->catalog.data_version = 0;
  for (size_t i = 0; is_expected && !prediction->depends_on_order && i < prediction->n_tables; i++)
    state->catalog.data_version =
        store_with(&modelling->store, state->catalog.data_version, prediction->tables[i]);
  // A raw statement may have set savepoints that the catalog lacks.
  if (store_is_full(&modelling->store) || statement->verb == VERB__RAW)
    store_clear(&modelling->store);
}

static void follow_connection(const Subject *subject) {
  Modelling *modelling = &subject->progress->state->modelling;
  modelling->settings_are_stale |= has_changed_connection(subject);
  modelling->owns_violations &= !has_changed_connection(subject);
}

static void open_model(State *state) {
  state->modelling.follows = state->options.oracles != 0;
  state->modelling.settings_are_stale = state->options.database_file;
}

static void close_model(State *state) {
  store_clear(&state->modelling.store);
}

const Follower MODEL_FOLLOWER = {0,
                                 {[BEFORE_CHECKS] = predict_statement,
                                  [AFTER_SUCCESS] = follow_connection,
                                  [AFTER_CHECKS] = follow_statement},
                                 open_model,
                                 close_model};
