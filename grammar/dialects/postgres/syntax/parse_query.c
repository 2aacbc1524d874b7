// Queries. The tree joins sources and arms from left to right, so what PostgreSQL groups otherwise
// becomes a nested join or a subquery.
#include "grammar/dialects/postgres/syntax/rules.h"
#include "grammar/tree/functions.h"

static bool at_parenthesised_arm(const Parser *parser) {
  Parser ahead = {.token = parser->token};
  if (!accept_phrase(&ahead, "(") || (!at_phrase(&ahead, "(") && !at_select(&ahead)))
    return false;
  for (size_t depth = 1; depth && ahead.token->kind != TOKEN_END; ahead.token++)
    depth += (size_t)(at_phrase(&ahead, "(") - at_phrase(&ahead, ")"));
  return at_phrase(&ahead, "UNION") || at_phrase(&ahead, "INTERSECT") ||
         at_phrase(&ahead, "EXCEPT");
}

bool at_query(const Parser *parser) {
  return at_select(parser) || at_phrase(parser, "TABLE") || at_parenthesised_arm(parser);
}

// Just after a parenthesis, another may start a query or a join.
static bool at_parenthesised_query(const Parser *parser) {
  Parser ahead = {.token = parser->token};
  size_t depth = 0;
  for (; accept_phrase(&ahead, "("); depth++) {
  }
  bool starts_query = at_query(&ahead);
  for (; starts_query && depth && ahead.token->kind != TOKEN_END; ahead.token++)
    depth += (size_t)(at_phrase(&ahead, "(") - at_phrase(&ahead, ")"));
  return starts_query && (ahead.token == parser->token || !is_name_token(ahead.token)) &&
         !at_phrase(&ahead, "AS");
}

// ---- FROM ----

char *postgres_alias(Parser *parser) {
  bool is_next = parser->token->kind != TOKEN_STRING && is_plain_name_token(parser->token);
  return accept_phrase(parser, "AS") || is_next ? postgres_name(parser) : "";
}

// The tree has no list of names after an alias, so they go to the results.
static Select *with_column_names(Parser *parser, Select *select, Strings names) {
  Core *first = select->cores[0];
  if (first->n_rows) {
    Core *named = core_from(parser->arena, source_of(parser->arena, select, "listed"));
    for (size_t i = 0; i < core_width(first); i++) {
      char *name = arena_format(parser->arena, "column%zu", i + 1);
      core_add_result(parser->arena, named, expr_column(parser->arena, "", name), "");
    }
    select = select_of(parser->arena, first = named);
  }
  bool can_rename = names.n_items <= first->n_results && !select->n_order_by &&
                    !first->n_group_by && !first->n_distinct_on;
  for (size_t i = 0; can_rename && i < names.n_items; i++) {
    can_rename = first->results[i]->expr;
    first->results[i]->alias = (char *)names.items[i];
  }
  if (!can_rename)
    cannot_hold(parser, parser->token - 1, "this list of column names");
  return select;
}

// A function that gives one column is read as a subquery that calls it.
static void parse_function_source(Parser *parser, Source *source) {
  const Token *start = parser->token;
  Expr *call = parse_call(parser);
  if (!function_has(call->fn, FN_RETURNS_SET))
    cannot_hold(parser, start, "this function in FROM");
  source->alias = postgres_alias(parser);
  source->alias = *source->alias ? source->alias : (char *)called_name(call);
  source->select = select_value(parser->arena, call, source->alias);
  source->lateral = source->as_function = true;
}

static Source *parse_joins(Parser *parser);

static Source *parse_source(Parser *parser) {
  Source *source = NODE(parser->arena, source);
  bool is_lateral = accept_phrase(parser, "LATERAL");
  if (is_name_token(parser->token) && token_is(parser->token + 1, "(")) {
    parse_function_source(parser, source);
  } else if (!accept_phrase(parser, "(")) {
    source->name = postgres_object_name(parser);
    source->alias = postgres_alias(parser);
  } else {
    if (at_parenthesised_query(parser))
      source->select = parse_select(parser);
    else
      source = parse_joins(parser);
    expect_phrase(parser, ")");
    source->alias = postgres_alias(parser);
    source->lateral = is_lateral;
  }
  if (!source->select || !at_phrase(parser, "("))
    return source;
  Strings names = {0};
  parse_names_in_parentheses(parser, (char ***)&names.items, &names.n_items);
  source->select = with_column_names(parser, source->select, names);
  return source;
}

// [NATURAL] [kind] JOIN source [ON expr | USING (names)], or NULL if that is not next.
static Source *accept_join(Parser *parser) {
  static const char *const phrases[] = {
      "JOIN",       "INNER JOIN",       "CROSS JOIN", "LEFT JOIN",      "LEFT OUTER JOIN",
      "RIGHT JOIN", "RIGHT OUTER JOIN", "FULL JOIN",  "FULL OUTER JOIN"};
  static const Join joins[] = {JOIN__INNER, JOIN__INNER, JOIN__CROSS, JOIN__LEFT, JOIN__LEFT,
                               JOIN__RIGHT, JOIN__RIGHT, JOIN__FULL,  JOIN__FULL};
  bool is_natural = accept_phrase(parser, "NATURAL");
  int phrase = is_natural ? EXPECT_ONE_OF(parser, phrases) : ACCEPT_ONE_OF(parser, phrases);
  if (phrase < 0)
    return NULL;
  // The right side goes on until its own joins have had their conditions.
  bool has_condition = !is_natural && joins[phrase] != JOIN__CROSS;
  Source *source = has_condition ? parse_joins(parser) : parse_source(parser);
  source->join = joins[phrase];
  source->natural = is_natural;
  if (has_condition && accept_phrase(parser, "USING"))
    parse_names_in_parentheses(parser, &source->using_columns, &source->n_using_columns);
  else if (has_condition && !(source->on = parse_optional_clause(parser, "ON")))
    give_up(parser);
  return source;
}

// One source, or several that are nested.
static Source *parse_joins(Parser *parser) {
  enter_nesting(parser);
  Source *all = NODE(parser->arena, source);
  for (Source *next = parse_source(parser); next; next = accept_join(parser))
    PUSH(parser->arena, all, nested, next);
  leave_nesting(parser);
  return all->n_nested == 1 ? all->nested[0] : all;
}

void postgres_sources(Parser *parser, Source ***sources, size_t *count) {
  Core list = CORE__INIT;
  do {
    Source *item = parse_joins(parser);
    if (list.n_from || !item->n_nested || *item->alias) {
      PUSH(parser->arena, &list, from, item);
      continue;
    }
    FOR_EACH(source, item->nested, item->n_nested) {
      PUSH(parser->arena, &list, from, *source);
    }
  } while (accept_phrase(parser, ","));
  *sources = list.from;
  *count = list.n_from;
}

// ---- One arm ----

// The name that PostgreSQL gives a result, where the binder would give none.
static const char *implied_name(const Expr *expr, bool is_inside) {
  if (expr->op == OP__CAST || expr->op == OP__SUBSCRIPT)
    return implied_name(expr->args[0], true);
  return expr->op == OP__CALL                  ? called_name(expr)
         : expr->op == OP__COLUMN && is_inside ? expr->name
                                               : "";
}

static Expr *parse_grouping_term(Parser *parser);

static Expr *finish_grouping_list(Parser *parser, Op op) {
  enter_nesting(parser);
  Expr *list = parsed_expr(parser, op, NULL, NULL);
  do
    PUSH(parser->arena, list, args, parse_grouping_term(parser));
  while (accept_phrase(parser, ","));
  expect_phrase(parser, ")");
  leave_nesting(parser);
  return list;
}

static Expr *parse_grouping_term(Parser *parser) {
  static const char *const phrases[] = {"GROUPING SETS (", "ROLLUP (", "CUBE ("};
  static const Op ops[] = {OP__GROUPING_SETS, OP__ROLLUP, OP__CUBE};
  int phrase = ACCEPT_ONE_OF(parser, phrases);
  if (phrase >= 0)
    return finish_grouping_list(parser, ops[phrase]);
  if (accept_phrase(parser, "( )"))
    return parsed_expr(parser, OP__GROUPING_SET, NULL, NULL);
  Expr *term = parse_expr(parser);
  term->op = term->op == OP__ROW ? OP__GROUPING_SET : term->op;
  return term;
}

static void parse_clauses(Parser *parser, Core *core) {
  if (accept_phrase(parser, "FROM"))
    postgres_sources(parser, &core->from, &core->n_from);
  core->where = parse_optional_clause(parser, "WHERE");
  for (bool more = accept_phrase(parser, "GROUP BY"); more; more = accept_phrase(parser, ","))
    PUSH(parser->arena, core, group_by, parse_grouping_term(parser));
  core->having = parse_optional_clause(parser, "HAVING");
  for (bool more = accept_phrase(parser, "WINDOW"); more; more = accept_phrase(parser, ","))
    PUSH(parser->arena, core, windows, parse_named_window(parser));
}

static Core *parse_core(Parser *parser) {
  Core *core = NODE(parser->arena, core);
  if (accept_phrase(parser, "TABLE"))
    return select_all_from(parser->arena,
                           source_named(parser->arena, postgres_object_name(parser), ""))
        ->cores[0];
  if (accept_phrase(parser, "VALUES")) {
    finish_values(parser, core);
    return core;
  }
  expect_phrase(parser, "SELECT");
  if (accept_phrase(parser, "DISTINCT ON (")) {
    parse_exprs(parser, &core->distinct_on, &core->n_distinct_on);
    expect_phrase(parser, ")");
  } else {
    core->distinct = !accept_phrase(parser, "ALL") && accept_phrase(parser, "DISTINCT");
  }
  parse_results(parser, &core->results, &core->n_results);
  FOR_EACH(result, core->results, core->n_results) {
    if ((*result)->expr && !*(*result)->alias)
      (*result)->alias = (char *)implied_name((*result)->expr, false);
  }
  parse_clauses(parser, core);
  return core;
}

// ---- Compounds ----

static bool has_own_clauses(const Select *select) {
  return select->with || select->n_order_by || select->limit;
}

static Select *as_subquery(Parser *parser, const Select *select) {
  return select_all_from(parser->arena, source_of(parser->arena, select, "arm"));
}

static Select *parse_arm(Parser *parser) {
  if (!accept_phrase(parser, "("))
    return select_of(parser->arena, parse_core(parser));
  Select *select = parse_select(parser);
  expect_phrase(parser, ")");
  return select;
}

static Select *joined_arms(Parser *parser, Select *left, Compound compound, const Select *right) {
  left = has_own_clauses(left) ? as_subquery(parser, left) : left;
  right = has_own_clauses(right) || right->n_cores > 1 ? as_subquery(parser, right) : right;
  right->cores[0]->compound = compound;
  APPEND(parser->arena, left, cores, right->cores[0]);
  return left;
}

static Select *parse_intersection(Parser *parser) {
  static const char *const operators[] = {
      [COMPOUND__INTERSECT] = "INTERSECT", [COMPOUND__INTERSECT_ALL] = "INTERSECT ALL"};
  Select *select = parse_arm(parser);
  for (int compound = 0; (compound = ACCEPT_ONE_OF(parser, operators)) >= 0;)
    select = joined_arms(parser, select, (Compound)compound, parse_arm(parser));
  return select;
}

// The tree has an OFFSET only beside a LIMIT, and a negative LIMIT is none.
static void parse_limit(Parser *parser, Select *select) {
  const Token *start = parser->token;
  select->offset = parse_optional_clause(parser, "OFFSET");
  bool has_all = accept_phrase(parser, "LIMIT ALL");
  select->limit = parse_optional_clause(parser, "LIMIT");
  if (select->limit && select->limit->op == OP__INTEGER && select->limit->integer < 0)
    cannot_hold(parser, start, "a negative LIMIT");
  select->offset = select->offset ? select->offset : parse_optional_clause(parser, "OFFSET");
  if (!select->limit && (has_all || select->offset))
    select->limit = expr_integer(parser->arena, -1);
}

Select *postgres_select_after(Parser *parser, With *with) {
  static const char *const operators[] = {[COMPOUND__UNION_ALL] = "UNION ALL",
                                          [COMPOUND__UNION] = "UNION",
                                          [COMPOUND__EXCEPT] = "EXCEPT",
                                          [COMPOUND__EXCEPT_ALL] = "EXCEPT ALL"};
  Select *select = parse_intersection(parser);
  for (int compound = 0; (compound = ACCEPT_ONE_OF(parser, operators)) >= 0;)
    select = joined_arms(parser, select, (Compound)compound, parse_intersection(parser));
  if (!with && !at_phrase(parser, "ORDER") && !at_phrase(parser, "LIMIT") &&
      !at_phrase(parser, "OFFSET"))
    return select;
  select = has_own_clauses(select) ? as_subquery(parser, select) : select;
  select->with = with;
  if (accept_phrase(parser, "ORDER BY"))
    parse_orderings(parser, &select->order_by, &select->n_order_by);
  parse_limit(parser, select);
  return select;
}

Select *postgres_select(Parser *parser) {
  enter_nesting(parser);
  Select *select = postgres_select_after(parser, parse_optional_with(parser));
  leave_nesting(parser);
  return select;
}
