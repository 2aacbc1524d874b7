// The outline of a case: its set-up, and then the statements that are checked.
#include "grammar/bind/repair.h"
#include "grammar/dialects/sqlite/generate/productions.h"
#include "grammar/mutate/contexts.h"
#include "grammar/mutate/mutator.h"
#include "grammar/tree/shape.h"

// The index goes first, but what has been drawn so far made the statement.
static void emit_index_for(Generator *g, Statement *statement) {
  AlternativeSet taken = g->taken;
  begin_statement(g);
  shape_fix(g->arena, statement);
  emit(g, generate_index_for(g, bind_next(g, statement)));
  g->taken = taken;
}

// Returns whether it has emitted anything but a lone query or write.
static bool emit_history(Generator *g) {
  bool is_in_transaction = catalog_in_transaction(&g->catalog);
  const Object *searched = some_object_that(g, is_searched);
  if (searched && chance(g, SEARCH_ROUNDS))
    emit_search_round(g, searched);
  else if (g->catalog.file && chance(g, has_switched(g) ? SWITCH_BACK : SECOND_CONNECTION))
    emit_other_connection(g);
  else if (g->catalog.file && chance(g, FILE_EVENT))
    emit_file_event(g);
  else if (chance(g, is_in_transaction ? UPKEEP_IN_TRANSACTION : UPKEEP))
    emit(g, generate_upkeep(g));
  else if (is_in_transaction || !chance(g, WHOLE_TRANSACTION))
    return false;
  else if (chance(g, NESTED_SAVEPOINTS))
    emit_savepoints(g);
  else
    emit_transaction(g);
  return true;
}

// These reach what no production spells out.
static void take_further(Generator *g, Statement *statement) {
  bool enters_context = chance(g, STATEMENT_IN_A_CONTEXT), mutates = chance(g, MUTATED_STATEMENT);
  Catalog untouched = g->catalog;
  if ((enters_context || mutates) &&
      settle_statement(g->arena, &untouched, g->dialect, statement)) {
    if (enters_context)
      put_in_some_context(g, statement);
    else
      mutate_statement(g, statement, g->script);
  }
  if (chance(g, BARE_NAMES))
    change_some_qualifiers(g, statement);
}

static void emit_checked(Generator *g) {
  if (emit_history(g))
    return;
  Statement *statement = chance(g, CHECKED_WRITE) ? generate_write(g, NULL) : generate_query(g);
  if (statement) {
    take_further(g, statement);
    set_checked(g, statement, true);
    if (chance(g, INDEX_FOR_THE_QUERY))
      emit_index_for(g, statement);
  }
  emit(g, statement);
}

// Indexes come before the rows or after them, since filling one and building one are different.
void emit_table(Generator *g) {
  const Object *newest = g->catalog.newest;
  emit(g, generate_table(g));
  const Object *table = g->catalog.newest;
  if (table == newest || !is_table(table))
    return;
  enforce_foreign_keys_of(g, table);
  if (table->kind == OBJECT_FTS5)
    emit_tuning(g, table);
  if (chance(g, INDEX_BEFORE_ROWS))
    emit(g, generate_index(g));
  // The first table always has rows, so that every query can have some.
  if (!table->definition->select && !(g->n_samples && chance(g, EMPTY_TABLE)))
    emit_rows(g, table);
  if (table->kind == OBJECT_TABLE && chance(g, COLUMN_ADDED_AFTER_ROWS))
    emit_added_column(g, table);
  if (table->kind == OBJECT_FTS5 && chance(g, VOCABULARY_TABLE))
    emit_vocabulary(g, table);
  if (table->kind == OBJECT_TABLE && chance(g, EXTERNAL_INDEX))
    emit_external_index(g, table);
}

static void emit_whole_case(Generator *g) {
  if (chance(g, CASE_ON_A_FILE))
    emit_storage(g);
  for (size_t left = 3; left && chance(g, ANOTHER_SETTING); left--)
    emit(g, generate_pragma(g, WHICH_SETTING));
  for (size_t left = 2; left && chance(g, ANOTHER_SCHEMA); left--)
    emit(g, generate_attach(g));
  for (size_t tables = choose_count(g, HOW_MANY_TABLES); tables; tables--)
    emit_table(g);
  for (size_t indexes = choose_count(g, HOW_MANY_INDEXES); indexes; indexes--)
    emit(g, generate_index(g));
  for (size_t views = choose_count(g, HOW_MANY_VIEWS); views; views--)
    emit(g, generate_view(g));
  for (size_t left = 3; left && chance(g, left == 3 ? CASE_HAS_TRIGGER : ANOTHER_TRIGGER); left--)
    emit(g, generate_trigger(g));
  if (chance(g, STATISTICS))
    emit_statistics(g);
  for (size_t left = random_between(&g->random, FEWEST_CHECKED, MOST_CHECKED); left; left--)
    emit_checked(g);
}

static void emit_more_set_up(Generator *g, const Statement *query) {
  switch (choose(g, WHICH_ADDITION)) {
  case ADD_INDEX_FOR_QUERY: emit(g, generate_index_for(g, bind_next(g, query))); break;
  case ADD_INDEX: emit(g, generate_index(g)); break;
  case ADD_STATISTICS: emit_statistics(g); break;
  case ADD_VIEW: emit(g, generate_view(g)); break;
  case ADD_TRIGGER: emit(g, generate_trigger(g)); break;
  default: emit(g, generate_pragma(g, WHICH_SETTING)); break;
  }
}

const Productions SQLITE_PRODUCTIONS = {
    .whole_case = emit_whole_case,
    .checked = emit_checked,
    .table = emit_table,
    .rows = emit_rows,
    .more_set_up = emit_more_set_up,
    .transaction = emit_transaction,
    .write = generate_write,
    .column = generate_column,
    .row = generate_row,
    .referring_value = referring_value,
    .source = add_source,
    .order = generate_order,
    .select = generate_select,
    .describe = generate_description,
    .value = generate_value,
    .long_value = generate_long_value,
    .lookalike = lookalike_of,
    .operand = generate_operand,
    .expr = generate_expr,
    .predicate = generate_predicate,
    .join_condition = generate_join_condition,
    .call_on = generate_call_on,
    .similar_call = generate_similar_call,
    .window_call = generate_window_call,
    .disguise = disguised,
    .collation = some_collation,
};
