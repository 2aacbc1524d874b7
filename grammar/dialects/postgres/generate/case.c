// The outline of a case, and the productions that the mutator draws on.
#include "grammar/dialects/postgres/generate/productions.h"

// ---- The case ----

static void emit_option(Generator *g, Verb verb, const char *name, const char *value) {
  Statement *statement = statement_of(g->arena, verb, name);
  statement->new_name = (char *)value;
  emit(g, statement);
}

static void emit_setting(Generator *g) {
  const AlternativeRow *option = &ALTERNATIVES[choose(g, PG_WHICH_OPTION)];
  emit_option(g, VERB__SET_OPTION, option->text, option->value ? "on" : "off");
}

static void emit_view(Generator *g) {
  Statement *create = statement_of(g->arena, VERB__CREATE_VIEW, fresh_name(g, "v"));
  create->select = pg_whole_query(g, USE_SOURCE);
  emit(g, create);
}

static void emit_checked(Generator *g) {
  Statement *statement = chance(g, PG_WRITE) ? pg_write(g, NULL) : NULL;
  if (!statement) {
    statement = statement_of(g->arena, VERB__SELECT, "");
    statement->select = pg_whole_query(g, USE_STATEMENT);
  }
  emit_as_checked(g, statement);
}

// Making a table costs as much as a dozen queries, so a case has more of those than SQLite's.
static void emit_whole_case(Generator *g) {
  enum { ROUNDS = 3 };
  if (chance(g, PG_HAS_COLLATION))
    emit_option(g, VERB__CREATE_COLLATION, LOOSE_COLLATION, choose_text(g, PG_WHICH_LOCALE));
  for (size_t left = choose_count(g, PG_HOW_MANY_TABLES); left; left--) {
    pg_emit_table(g);
    if (pg_some_table(g) && chance(g, PG_ANALYZED))
      emit(g, statement_on(g, VERB__ANALYZE, pg_some_table(g)));
  }
  for (size_t left = 2; left && chance(g, PG_ANOTHER_VIEW); left--)
    emit_view(g);
  for (size_t left = 3; left && chance(g, PG_ANOTHER_OPTION); left--)
    emit_setting(g);
  for (size_t left = ROUNDS * random_between(&g->random, FEWEST_CHECKED, MOST_CHECKED); left;
       left--)
    emit_checked(g);
}

// ---- For the mutator, which knows no types ----

static void emit_more_set_up(Generator *g, const Statement *query) {
  const Object *table = pg_some_table(g);
  if (table && below(g, 2))
    pg_emit_index(g, table, false);
  else
    emit_setting(g);
}

static Select *any_select(Generator *g, const Sight *outer, size_t width, QueryUse use) {
  return pg_select(g, outer, pg_any_types(g, width), use);
}

static Select *whole_table(Generator *g, const Object *table) {
  return select_all_from(g->arena, source_named(g->arena, table->name, ""));
}

static Expr *any_value(Generator *g, Affinity affinity) {
  return pg_value_at(g, DATA_INTEGER, below(g, pg_count_of_values(DATA_INTEGER)));
}

static Expr *long_value(Generator *g) {
  enum { PAST_THE_INLINE_LIMIT = 3000 };
  char *text = arena_alloc(g->arena, PAST_THE_INLINE_LIMIT + 1);
  return expr_text(g->arena, memset(text, 'a', PAST_THE_INLINE_LIMIT));
}

static Expr *any_operand(Generator *g, const Sight *sight) {
  return pg_operand(g, sight, DATA_UNKNOWN);
}

static Expr *any_expr(Generator *g, const Sight *sight, int depth) {
  return pg_expr(g, sight, DATA_UNKNOWN, depth);
}

static Expr *join_condition(Generator *g, const Sight *sight) {
  Expr *link = pg_link(g, sight);
  return link ? link : pg_condition(g, sight, 1);
}

// It keeps the argument's type.
static Expr *call_on(Generator *g, const Sight *sight, Expr *argument) {
  static const Fn functions[] = {FN__coalesce, FN__nullif, FN__greatest, FN__least};
  DataType type = pg_type_in(sight, argument);
  Expr *call = expr_call(g->arena, functions[below(g, COUNT_OF(functions))], argument);
  APPEND(g->arena, call, args, type ? pg_term(g, sight, type) : expr_of(g->arena, OP__NULL));
  return call;
}

static Expr *similar_call(Generator *g, const Sight *sight, const Expr *call) {
  return call_on(g, sight, reused(g, call));
}

static Expr *disguised(Generator *g, Expr *expr) {
  return expr_coalesce(g->arena, expr, expr_of(g->arena, OP__NULL));
}

static Collation some_collation(Generator *g) {
  return collation_named(pg_has_collation(g) ? LOOSE_COLLATION : "C");
}

const Productions POSTGRES_PRODUCTIONS = {
    .is_well_typed = pg_is_well_typed,
    .whole_case = emit_whole_case,
    .checked = emit_checked,
    .table = pg_emit_table,
    .rows = pg_emit_rows,
    .more_set_up = emit_more_set_up,
    .transaction = emit_checked,
    .write = pg_write,
    .column = pg_column_def,
    .row = pg_row,
    .referring_value = pg_referring_value,
    .source = pg_add_source,
    .order = pg_order,
    .select = any_select,
    .describe = whole_table,
    .value = any_value,
    .long_value = long_value,
    .lookalike = pg_lookalike,
    .operand = any_operand,
    .expr = any_expr,
    .predicate = pg_condition,
    .join_condition = join_condition,
    .call_on = call_on,
    .similar_call = similar_call,
    .window_call = pg_window_call,
    .disguise = disguised,
    .collation = some_collation,
};
