#include "engines/sqlite/model/host.h"

#include "engines/sqlite/followers/damage.h"
#include "engines/sqlite/followers/files.h"
#include "engines/sqlite/followers/pragmas.h"
#include "grammar/syntax/print.h"
#include "harness/oracles/oracle.h"
#include "harness/subject/derive.h"
#include "harness/subject/state.h"

#include <stdlib.h>

// What the model has made of the statement under test. Each is NULL until it is asked for.
typedef struct {
  const ModelAnswer *answer;
  const Prediction *prediction;
  const WriteBounds *bounds;
  // The host of the prediction.
  ModelHost host;
} Latest;

typedef struct {
  // Whether the model keeps a copy of the tables.
  bool follows;
  Store store;
  Settings settings;
  bool settings_are_stale;
  bool owns_violations;
  Latest latest;
} Modelling;

static Modelling *modelling_of(const Subject *subject) {
  return follower_state(subject->progress->state, &MODEL_FOLLOWER);
}

// ---- What the host provides ----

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

// A module writes its own tables unseen, and the name of a damaged table may be another's.
static bool can_be_stored(const Subject *subject, const Object *table) {
  return modelling_of(subject)->follows && is_modelled_table(table) &&
         table_is_sound(subject, table->name) &&
         !internal_table_owner(subject->catalog, table->name);
}

const Contents *stored_contents(const Subject *subject, const Object *table) {
  return can_be_stored(subject, table)
             ? store_find(&modelling_of(subject)->store, subject->catalog->data_version, table)
             : NULL;
}

static const Contents *contents_of(void *context, const Object *table) {
  const Subject *subject = context;
  Modelling *modelling = modelling_of(subject);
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
      store_with(&modelling->store, state->catalog.data_version, contents);
  return store_find(&modelling->store, state->catalog.data_version, table);
}

static bool run_for_model(void *context, const Select *select, const Rows *parameters, Rows *rows) {
  const Subject *subject = context;
  bool was_asking = ask_judge_instead(subject->progress->state, true);
  Answer answer = run_aside_with(subject, print_select(subject->arena, select), parameters);
  ask_judge_instead(subject->progress->state, was_asking);
  *rows = answer.rows;
  if (subject->options->stats)
    subject->options->stats->model_borrowed_calls++;
  return answer.status == STATUS_OK;
}

static Encoding encoding_of(const Subject *subject) {
  Answer answer = run_aside(subject, "PRAGMA encoding");
  const Value *value = answer.rows.values;
  const char *name = answer.rows.count && value->type == VALUE_TEXT ? value->bytes : "";
  return strcmp(name, "UTF-16le") == 0   ? ENCODING_UTF16LE
         : strcmp(name, "UTF-16be") == 0 ? ENCODING_UTF16BE
                                         : ENCODING_UTF8;
}

// A new database has them all off. defer_foreign_keys goes off again by itself.
static Settings settings_of(const Subject *subject) {
  Modelling *modelling = modelling_of(subject);
  Settings *settings = &modelling->settings;
  if (modelling->settings_are_stale) {
    settings->encoding = encoding_of(subject);
    settings->has_foreign_keys = pragma_is_on(subject, PRAGMA_ID__foreign_keys);
    settings->has_recursive_triggers = pragma_is_on(subject, PRAGMA_ID__recursive_triggers);
  }
  if (modelling->settings_are_stale || settings->defers_foreign_keys)
    settings->defers_foreign_keys = pragma_is_on(subject, PRAGMA_ID__defer_foreign_keys);
  settings->like_has_case = damage_of(subject)->pragmas.like_has_case;
  settings->ignores_checks = damage_of(subject)->pragmas.ignores_checks;
  modelling->settings_are_stale = false;
  return *settings;
}

static ModelHost host_for(const Subject *subject, uint64_t paced_steps) {
  bool keeps_pace = subject->options->budget.model_keeps_pace;
  return (ModelHost){contents_of,
                     run_for_model,
                     (void *)subject,
                     subject->catalog,
                     subject->dialect,
                     settings_of(subject),
                     subject_parameters(subject),
                     modelling_of(subject)->owns_violations,
                     keeps_pace && paced_steps < MOST_MODEL_STEPS ? paced_steps : MOST_MODEL_STEPS};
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

static ModelAnswer answer(const Subject *subject, const Bound *bound, Rows parameters,
                          Exploration *exploration) {
  enum { MORE_STEPS_TO_EXPLORE = 4 };
  const ModelAnswer *usual = bound == subject->bound ? modelling_of(subject)->latest.answer : NULL;
  if (exploration && usual && usual->end && usual->end != MODEL_MEETS_ERROR)
    return (ModelAnswer){.end = MODEL_DOES_NOT_COVER};
  Subject in_arena = *subject;
  in_arena.arena = exploration ? exploration->arena : subject->arena;
  ModelHost host = host_for_query(&in_arena);
  host.parameters = parameters;
  host.most_steps *= exploration ? MORE_STEPS_TO_EXPLORE : 1;
  return model_answer(in_arena.arena, &host, bound, exploration);
}

static ModelAnswer answer_to_statement(const Subject *subject) {
  Latest *latest = &modelling_of(subject)->latest;
  if (!latest->answer) {
    ModelAnswer own = answer(lasting(subject), subject->bound, subject_parameters(subject), NULL);
    latest->answer = arena_copy(subject->progress->arena, &own, sizeof own);
  }
  return *latest->answer;
}

// ---- Other statements ----

static bool can_be_predicted(const Subject *subject) {
  const State *state = subject->progress->state;
  const Damage *damage = damage_of(subject);
  bool is_in_transaction = database_in_transaction(state->database);
  // Outside a transaction, to read a table would turn the pragma off.
  return modelling_of(subject)->follows && !subject->is_throttled && !subject->bound->error.kind &&
         is_in_transaction == catalog_in_transaction(subject->catalog) && undo_is_safe(damage) &&
         !damage->pragmas.can_write_schema && !damage->has_edited_schema &&
         !damage->pragmas.alters_as_of_old && uses_only_sound_tables(subject) &&
         (is_in_transaction || !settings_of(subject).defers_foreign_keys);
}

static void predict_statement(const Subject *subject) {
  Modelling *modelling = modelling_of(subject);
  // The second is what the model's work costs, in the engine's steps.
  enum { PACED_STEPS = 100000, STEPS_FOR_A_ROW = 20 };
  Verb verb = subject->statement->verb;
  Progress *progress = subject->progress;
  if (verb == VERB__SELECT || verb == VERB__PRAGMA || is_shell_command(verb) ||
      !progress->tree_is_faithful || !can_be_predicted(subject))
    return;
  subject = lasting(subject);
  modelling->latest.host = host_for(subject, PACED_STEPS);
  Prediction prediction = model_predict(subject->arena, &modelling->latest.host, subject->statement,
                                        subject->bound, NULL);
  modelling->latest.host.catalog = arena_copy(subject->arena, subject->catalog, sizeof(Catalog));
  modelling->latest.prediction = arena_copy(subject->arena, &prediction, sizeof prediction);
  FOR_EACH(contents, prediction.tables, prediction.n_tables) {
    progress->throttled_steps += STEPS_FOR_A_ROW * (*contents)->n_rows;
  }
}

const Contents *written_contents(const Prediction *prediction, const Object *table) {
  FOR_EACH(contents, prediction->tables, prediction->n_tables) {
    if (is_modelled_table(table) && are_contents_of(*contents, table))
      return *contents;
  }
  return NULL;
}

static const Prediction *latest_prediction(const Subject *subject) {
  return modelling_of(subject)->latest.prediction;
}

static const Contents *contents_after(const Subject *subject, const Prediction *prediction,
                                      const Object *table) {
  const Contents *written = written_contents(prediction, table);
  return written ? written : stored_contents(subject, table);
}

bool has_reopened_known_file(const Subject *subject) {
  return subject->statement->verb == VERB__OPEN && subject_answer(subject)->status == STATUS_OK &&
         files_of(subject)->is_as_remembered && undo_is_safe(damage_of(subject)) &&
         !damage_of(subject)->tables.names.n_items;
}

// The host as it was before the statement ran. `before` must outlast it.
static ModelHost earlier_host(const Subject *subject, Arena *arena, Subject *before) {
  ModelHost host = modelling_of(subject)->latest.host;
  *before = *subject;
  before->arena = arena;
  before->catalog = host.catalog;
  host.context = before;
  return host;
}

static Prediction predict_under(const Subject *subject, Exploration *exploration) {
  Subject before;
  Arena scratch = {0};
  ModelHost host = earlier_host(subject, &scratch, &before);
  Prediction prediction =
      model_predict(&scratch, &host, subject->statement, subject->bound, exploration);
  prediction = copy_of_prediction(exploration->arena, &prediction);
  arena_free(&scratch);
  return prediction;
}

static const WriteBounds *write_bounds(const Subject *subject) {
  Latest *latest = &modelling_of(subject)->latest;
  Arena *arena = subject->progress->arena;
  if (!latest->bounds) {
    Subject before;
    ModelHost host = earlier_host(subject, arena, &before);
    WriteBounds bounds =
        model_bound_write(arena, &host, subject->bound, subject_answer(subject)->steps);
    latest->bounds = arena_copy(arena, &bounds, sizeof bounds);
  }
  return latest->bounds;
}

// It must not depend on which checks were made, or a finding would not replay without them.
static bool ended_as_predicted(const Subject *subject) {
  Modelling *modelling = modelling_of(subject);
  const Progress *progress = subject->progress;
  const Prediction *prediction = modelling->latest.prediction;
  Status status = progress->outcome.answer.status;
  if (!prediction || reason_of_model(&prediction->answer) || progress->has_differed)
    return false;
  bool has_ended_transaction = catalog_in_transaction(modelling->latest.host.catalog) &&
                               !catalog_in_transaction(subject->catalog);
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
  Modelling *modelling = modelling_of(subject);
  const Statement *statement = subject->statement;
  const Prediction *prediction = modelling->latest.prediction;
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

static void count_verdicts(const Subject *subject, Stats *stats) {
  const Outcome *outcome = &subject->progress->outcome;
  Verb verb = subject->statement->verb;
  Status status = outcome->answer.status;
  if (verb == VERB__SELECT ? status != STATUS_OK
                           : !is_write(verb) || subject->only_sets_up || did_not_compile(status))
    return;
  bool has_verdict = false;
  FOR_EACH(check, outcome->checks, outcome->n_checks) {
    has_verdict |= check->oracle == ORACLE_ID__MODEL && check->variant != VARIANT__MODEL_LAW &&
                   check->verdict != VERDICT_INCONCLUSIVE;
  }
  stats->model_statements++;
  stats->model_verdicts += has_verdict;
}

static void after_checks(const Subject *subject) {
  follow_statement(subject);
  if (subject->options->stats)
    count_verdicts(subject, subject->options->stats);
}

static void follow_connection(const Subject *subject) {
  Modelling *modelling = modelling_of(subject);
  modelling->settings_are_stale |= files_of(subject)->has_changed_connection;
  modelling->owns_violations &= !files_of(subject)->has_changed_connection;
}

static void forget_latest(const Subject *subject) {
  modelling_of(subject)->latest = (Latest){0};
}

// An oracle of queries needs the tables only when answers differ, and can read them then.
static bool checks_writes(const SessionOptions *options) {
  FOR_EACH_ORACLE(oracle, options->engine) {
    if (oracle_set_has(options->oracles, oracle->id) && !(oracle->needs & NEEDS_ROWS))
      return true;
  }
  return false;
}

static void open_model(State *state) {
  Modelling *modelling = follower_state(state, &MODEL_FOLLOWER);
  modelling->follows = checks_writes(&state->options);
  modelling->settings_are_stale = state->options.database_file;
}

static void close_model(State *state) {
  Modelling *modelling = follower_state(state, &MODEL_FOLLOWER);
  store_clear(&modelling->store);
}

const Follower MODEL_FOLLOWER = {sizeof(Modelling),
                                 {[BEFORE_BINDING] = forget_latest,
                                  [BEFORE_CHECKS] = predict_statement,
                                  [AFTER_SUCCESS] = follow_connection,
                                  [AFTER_CHECKS] = after_checks},
                                 open_model,
                                 close_model};

const ModelHooks SQLITE_MODEL = {
    answer_to_statement, answer,         latest_prediction, predict_under,
    write_bounds,        contents_after, place_of_rowid,    errors_of_sqlite_module};
