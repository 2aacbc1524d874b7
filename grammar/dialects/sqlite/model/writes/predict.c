// Statements as a whole: how they end, and what that does to their transaction.
#include "grammar/dialects/sqlite/model/writes/writer.h"

_Noreturn void fail_statement(Model *model, Conflict action, const char *why) {
  Writer *writer = model->writer;
  writer->failure = action;
  writer->prediction.failure = why;
  writer->may_show_order |= action == CONFLICT__OR_FAIL;
  model_stop(model, MODEL_ANSWERS);
}

void descend(Model *model) {
  enum { DEEPEST = 40 };
  if (++model->writer->depth > DEEPEST)
    model_stop(model, MODEL_OVER_BUDGET);
}

// So that the store knows them as a rollback should leave them.
static void open_newest_tables(Model *model) {
  enum { MOST_TABLES = 8 };
  FOR_EACH_OBJECT(table, model->host->catalog) {
    if (is_modelled_table(table) && model->n_tables < MOST_TABLES)
      open_table(model, table);
  }
}

// lang_transaction.html, lang_savepoint.html, and foreignkeys.html, "Deferred Foreign Key
// Constraints". What a rollback leaves is in the store.
static void predict_transaction(Model *model, const Statement *statement) {
  const Catalog *catalog = model->host->catalog;
  Prediction *prediction = &model->writer->prediction;
  prediction->may_fail_otherwise = false;
  if (statement->verb == VERB__BEGIN || statement->verb == VERB__SAVEPOINT)
    open_newest_tables(model);
  if (!catalog_in_transaction(catalog))
    prediction->owns_violations = all_foreign_keys_hold(model);
  bool commits = statement->verb == VERB__COMMIT ||
                 (statement->verb == VERB__RELEASE && catalog_began_with(catalog, statement->name));
  if (commits && breaks_foreign_key(model, AT_COMMIT))
    fail_statement(model, CONFLICT__OR_ABORT, "a deferred FOREIGN KEY does not hold");
}

// lang_vacuum.html: it may give new rowids to the rows of a table without an INTEGER PRIMARY KEY.
static void predict_vacuum(Model *model) {
  FOR_EACH_OBJECT(table, model->host->catalog) {
    if (table->kind == OBJECT_TABLE && is_in_schema(table, "main"))
      open_target(model, table);
  }
  model->writer->has_chosen_order = model->writer->may_show_order = true;
  model->writer->prediction.has_open_rowids = true;
}

static void predict_write(Model *model, const Bound *bound) {
  Prediction *prediction = &model->writer->prediction;
  require_cover_of(model, bound);
  prediction->may_fail_otherwise = false;
  prediction->changes = 0;
  const BodyStatement command = {bound->statement, bound->query, bound->target};
  perform_command(model, &command, CONFLICT__UNSTATED, NULL);
}

static void predict_verb(Model *model, const Statement *statement, const Bound *bound) {
  switch (verb_traits(statement->verb)->category) {
  case CATEGORY_WRITE: predict_write(model, bound); break;
  case CATEGORY_CREATE: predict_create(model, statement, bound); break;
  case CATEGORY_DROP: predict_drop(model, statement); break;
  case CATEGORY_ALTER: predict_alter(model, statement); break;
  case CATEGORY_TRANSACTION: predict_transaction(model, statement); break;
  default:
    // Another database may come in under an old name.
    require_cover(model, statement->verb != VERB__ATTACH);
    if (statement->verb == VERB__VACUUM)
      predict_vacuum(model);
  }
}

// lang_conflict.html: a foreign key always acts as ABORT, even on what FAIL would have kept.
static void check_foreign_keys(Model *model) {
  Conflict failure = model->writer->failure;
  if ((!failure || failure == CONFLICT__OR_FAIL) && breaks_foreign_key(model, AT_END_OF_STATEMENT))
    fail_statement(model, CONFLICT__OR_ABORT, "a FOREIGN KEY does not hold");
}

static void list_tables(Model *model) {
  Writer *writer = model->writer;
  Prediction *prediction = &writer->prediction;
  for (size_t i = 0; i < model->n_tables && !prediction->rolls_back; i++) {
    OpenTable *open = model->tables[i];
    // autoinc.html does not say what FAIL leaves in sqlite_sequence.
    if (writer->failure == CONFLICT__OR_FAIL && open->now.sequence != open->before->sequence &&
        make_choice(model, REASON_UNDOCUMENTED, 2))
      open->now.sequence = open->before->sequence;
    bool is_undone = writer->failure && writer->failure != CONFLICT__OR_FAIL;
    if (open->is_target)
      PUSH(model->arena, prediction, tables, is_undone ? open->before : &open->now);
  }
}

static bool is_lasting_action(const void *node) {
  Conflict action = conflict_action_of(node);
  return action == CONFLICT__OR_FAIL || action == CONFLICT__OR_ROLLBACK;
}

bool is_in_write_or_schema(const Model *model, const Bound *bound, bool (*test)(const void *node)) {
  FOR_EACH_OBJECT(object, model->host->catalog) {
    if (tree_any(object->definition, test))
      return true;
  }
  return tree_any(bound->statement, test);
}

static Prediction concluded(Model *model, const Bound *bound) {
  Writer *writer = model->writer;
  Prediction *prediction = &writer->prediction;
  prediction->rolls_back =
      writer->failure == CONFLICT__OR_ROLLBACK && catalog_in_transaction(model->host->catalog);
  list_tables(model);
  prediction->answer = model->answer;
  // A row that a failed statement has not come to could have ended it in another way.
  prediction->depends_on_order =
      writer->has_chosen_order &&
      (writer->may_show_order ||
       (writer->failure && is_in_write_or_schema(model, bound, is_lasting_action)));
  size_t width = bound->statement ? bound->statement->write->n_returning : 0;
  if (width)
    prediction->answer.rows =
        (Rows){width, writer->returned.n_values / width, writer->returned.values};
  return *prediction;
}

Prediction model_predict(Arena *arena, const ModelHost *host, const Statement *statement,
                         const Bound *bound, Exploration *exploration) {
  Model *model = new_model(arena, host, exploration);
  Writer writer = {
      host->catalog,
      {.may_fail_otherwise = true, .changes = -1, .owns_violations = host->owns_violations}};
  model->writer = arena_copy(arena, &writer, sizeof writer);
  if (!setjmp(model->escape)) {
    require_cover(model, !bound->error.kind);
    predict_verb(model, statement, bound);
  }
  if (model->answer.end == MODEL_ANSWERS && is_write(statement->verb)) {
    if (!setjmp(model->escape))
      check_foreign_keys(model);
  }
  return concluded(model, bound);
}
