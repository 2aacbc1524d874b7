// Full-text tables: their options, documents, commands and searches.
#include "grammar/dialects/sqlite/generate/productions.h"

void generate_full_text(Generator *g, Statement *create) {
  static const Choice groups[] = {WHICH_PREFIX_INDEX, WHICH_DETAIL, WHICH_TOKENIZER,
                                  WHICH_TOKEN_OPTION};
  create->module = MODULE__fts5;
  for (size_t i = 0, count = choose_count(g, HOW_MANY_COLUMNS); i < count; i++) {
    APPEND(g->arena, create, columns, column_name_at(g, i));
    create->unindexed |= (uint32_t)(i && chance(g, UNINDEXED_COLUMN)) << i;
  }
  FOR_EACH(group, groups, COUNT_OF(groups)) {
    const char *option = choose_text(g, *group);
    if (*option)
      APPEND(g->arena, create, options, (char *)option);
  }
}

// A long one spans pages of the index. Its words come in order, so that few repeat.
Expr *generate_document(Generator *g) {
  Text text = {.arena = g->arena};
  for (size_t left = choose_count(g, HOW_MANY_WORDS); left; left--)
    text_format(&text, "%s%s", text.length ? " " : "", choose_text(g, WHICH_WORD));
  for (size_t i = 0, count = chance(g, LONG_DOCUMENT) ? 6 + below(g, 20) : 0; i < count; i++)
    text_format(&text, " %cword%zu", (char)('a' + i), below(g, 3));
  return expr_text(g->arena, text_string(&text));
}

// ---- Searches ----

static void write_phrase(Generator *g, Text *out) {
  text_add(out, choose_text(g, WHICH_WORD));
  text_add(out, chance(g, PREFIX_SEARCH) ? "*" : "");
  if (chance(g, LONGER_PHRASE))
    text_format(out, " + %s", choose_text(g, WHICH_WORD));
}

static void write_search(Generator *g, Text *out, const Object *table, int depth) {
  if (chance(g, SEARCH_IN_COLUMN))
    text_format(
        out, "%s%s : ", chance(g, SEARCH_OUTSIDE_COLUMN) ? "- " : "",
        column_name_at(g, below(g, table->kind == OBJECT_FTS5 ? table->definition->n_columns : 2)));
  if (depth && chance(g, COMPOUND_SEARCH)) {
    text_add(out, "(");
    write_search(g, out, table, depth - 1);
    text_format(out, " %s ", choose_text(g, WHICH_SEARCH_LOGIC));
    write_search(g, out, table, depth - 1);
    text_add(out, ")");
  } else if (chance(g, NEAR_SEARCH)) {
    text_add(out, "NEAR(");
    write_phrase(g, out);
    text_add(out, " ");
    write_phrase(g, out);
    text_format(out, ", %zu)", below(g, 3));
  } else {
    text_add(out, chance(g, INITIAL_SEARCH) ? "^" : "");
    write_phrase(g, out);
  }
}

// The column that is named after the table takes = as MATCH, and IN as one search for each value.
Expr *test_full_text(Generator *g, const Sight *sight, const Visible *source) {
  Op op = is_fts4(source->table) ? OP__MATCH : (Op)choose_value(g, WHICH_SEARCH_OPERATOR);
  const char *column = op == OP__MATCH && chance(g, SEARCH_IN_COLUMN) ? source->columns.items->name
                                                                      : source->table->name;
  Expr *test = expr_unary(g->arena, op, expr_column(g->arena, source->qualifier, column));
  for (size_t left = op == OP__IN_LIST ? 2 : 1; left; left--) {
    Text search = {.arena = g->arena};
    if (is_fts4(source->table))
      write_fts4_search(g, &search);
    else
      write_search(g, &search, source->table, 2);
    APPEND(g->arena, test, args, expr_text(g->arena, text_string(&search)));
  }
  sight->seen->walk = (Walk){source, some_index(g, source)};
  return !is_fts4(source->table) && chance(g, ANOTHER_SEARCH)
             ? expr_binary(g->arena, OP__AND, test, test_full_text(g, sight, source))
             : test;
}

static Expr *generate_highlight(Generator *g, const Object *table) {
  Expr *call = expr_call(g->arena, FN__unlisted_function, expr_column(g->arena, "", table->name));
  call->name = "highlight";
  APPEND(g->arena, call, args, expr_integer(g->arena, 0));
  APPEND(g->arena, call, args, expr_text(g->arena, "["));
  APPEND(g->arena, call, args, expr_text(g->arena, "]"));
  return call;
}

static Statement *generate_search(Generator *g, const Object *table) {
  Core *core = core_from(g->arena, source_of_table(g->arena, &g->catalog, table));
  Sight sight = sight_within(g, NULL);
  add_visible(g, &sight, table->name, table, table->columns);
  g->subqueries_left = 1;
  core_add_result(g->arena, core, expr_column(g->arena, "", "rowid"), "");
  if (table->kind == OBJECT_FTS5 && chance(g, SEARCH_HIGHLIGHTS))
    core_add_result(g->arena, core, generate_highlight(g, table), "");
  core->where = test_full_text(g, &sight, sight.sources);
  if (chance(g, SEARCH_BESIDE_A_TEST))
    core->where = expr_binary(g->arena, OP__AND, core->where, generate_predicate(g, &sight, 0));
  Statement *query = statement_of(g->arena, VERB__SELECT, "");
  query->select = select_of(g->arena, core);
  if (chance(g, ORDERED_QUERY))
    APPEND(g->arena, query->select, order_by,
           generate_ordering(g, expr_column(g->arena, "", "rowid")));
  set_checked(g, query, true);
  return query;
}

// ---- Writes ----

static Statement *insert_of(Generator *g, const Object *table, char *column, Expr *value) {
  Statement *insert = statement_on(g, VERB__INSERT, table);
  set_column(g, insert, column, value);
  return insert;
}

// Among a few rowids, so that a row comes back after it has gone.
static Statement *generate_document_write(Generator *g, const Object *table) {
  Expr *rowid = expr_integer(g->arena, 1 + (int64_t)below(g, 4));
  if (chance(g, DOCUMENT_GOES)) {
    Statement *delete = statement_on(g, VERB__DELETE, table);
    delete->write->where = expr_binary(g->arena, OP__EQ, expr_column(g->arena, "", "rowid"), rowid);
    return delete;
  }
  Statement *insert = insert_of(g, table, "rowid", rowid);
  set_column(g, insert, table->columns.items->name, generate_document(g));
  insert->write->conflict = CONFLICT__OR_REPLACE;
  return insert;
}

// None of them may change what a search finds.
static Statement *generate_command(Generator *g, const Object *table, Choice kind) {
  const AlternativeRow *command =
      &ALTERNATIVES[choose(g, is_fts4(table) ? WHICH_FTS4_COMMAND : kind)];
  Expr *argument = command->setting ? expr_integer(g->arena, command->setting) : NULL;
  // Only a listed table has a column for the argument.
  if (argument && table->kind != OBJECT_FTS5)
    return generate_document_write(g, table);
  Statement *insert = insert_of(g, table, table->name, expr_text(g->arena, command->text));
  if (argument)
    set_column(g, insert, "rank", argument);
  return insert;
}

void emit_rebuild(Generator *g, const Object *table) {
  emit(g, insert_of(g, table, table->name, expr_text(g->arena, "rebuild")));
}

void emit_tuning(Generator *g, const Object *table) {
  for (size_t left = 4; left && chance(g, ANOTHER_TUNING); left--)
    emit(g, generate_command(g, table, WHICH_TUNING));
}

// A check of a write sets a savepoint, which flushes the index. So most go unchecked.
void emit_search_round(Generator *g, const Object *table) {
  for (size_t left = below(g, 6); left; left--) {
    Alternative action = choose(g, WHICH_SEARCH_ACTION);
    Statement *write = action == ROUND_WRITES_DOCUMENT ? generate_document_write(g, table)
                       : action == ROUND_TUNES_INDEX   ? generate_command(g, table, WHICH_TUNING)
                       : action == ROUND_MERGES_INDEX  ? generate_command(g, table, WHICH_COMMAND)
                                                       : generate_control(g);
    set_checked(g, write, chance(g, CHECKED_SEARCH_ACTION));
    emit(g, write);
  }
  emit(g, generate_search(g, table));
}
