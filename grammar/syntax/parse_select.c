// Queries: SELECT, its sources, its orderings and its windows.
#include "grammar/syntax/spelling.h"
#include "grammar/tree/nodes.h"

// expr [ASC | DESC] [NULLS FIRST | NULLS LAST]
static Ordering *parse_ordering(Parser *parser) {
  Ordering *term = NODE(parser->arena, ordering);
  term->expr = parse_expr(parser);
  term->descending = !accept_phrase(parser, "ASC") && accept_phrase(parser, "DESC");
  if (accept_phrase(parser, "NULLS FIRST"))
    term->nulls = ORDERING__NULLS__NULLS_FIRST;
  else if (accept_phrase(parser, "NULLS LAST"))
    term->nulls = ORDERING__NULLS__NULLS_LAST;
  return term;
}

void parse_orderings(Parser *parser, Ordering ***terms, size_t *count) {
  do {
    *terms = arena_grow(parser->arena, *terms, *count, sizeof(Ordering *));
    (*terms)[(*count)++] = parse_ordering(parser);
  } while (accept_phrase(parser, ","));
}

// ---- Windows ----

// `unbounded` is the only one of its kind that this end of a frame can have.
static Frame__Bound parse_frame_bound(Parser *parser, Frame__Bound unbounded, Expr **offset) {
  if (accept_phrase(parser, "UNBOUNDED")) {
    expect_phrase(parser,
                  unbounded == FRAME__BOUND__UNBOUNDED_PRECEDING ? "PRECEDING" : "FOLLOWING");
    return unbounded;
  }
  if (accept_phrase(parser, "CURRENT")) {
    expect_phrase(parser, "ROW");
    return FRAME__BOUND__CURRENT_ROW;
  }
  *offset = parse_expr(parser);
  if (accept_phrase(parser, "PRECEDING"))
    return FRAME__BOUND__PRECEDING;
  expect_phrase(parser, "FOLLOWING");
  return FRAME__BOUND__FOLLOWING;
}

// [unit (bound | BETWEEN bound AND bound) [EXCLUDE ...]]
static Frame *parse_optional_frame(Parser *parser) {
  static const char *const units[] = {[FRAME__UNIT__ROWS] = "ROWS",
                                      [FRAME__UNIT__RANGE] = "RANGE",
                                      [FRAME__UNIT__GROUPS] = "GROUPS"};
  static const char *const exclusions[] = {[FRAME__EXCLUDE__EXCLUDE_NO_OTHERS] = "NO OTHERS",
                                           [FRAME__EXCLUDE__EXCLUDE_CURRENT_ROW] = "CURRENT ROW",
                                           [FRAME__EXCLUDE__EXCLUDE_GROUP] = "GROUP",
                                           [FRAME__EXCLUDE__EXCLUDE_TIES] = "TIES"};
  int unit = ACCEPT_ONE_OF(parser, units);
  if (unit < 0)
    return NULL;
  Frame *frame = NODE(parser->arena, frame);
  frame->unit = (Frame__Unit)unit;
  bool has_end = accept_phrase(parser, "BETWEEN");
  frame->start = parse_frame_bound(parser, FRAME__BOUND__UNBOUNDED_PRECEDING, &frame->start_offset);
  if (has_end) {
    expect_phrase(parser, "AND");
    frame->end = parse_frame_bound(parser, FRAME__BOUND__UNBOUNDED_FOLLOWING, &frame->end_offset);
  }
  if (accept_phrase(parser, "EXCLUDE"))
    frame->exclude = (Frame__Exclude)EXPECT_ONE_OF(parser, exclusions);
  return frame;
}

// ( [name] [PARTITION BY expr, ...] [ORDER BY ...] [frame] )
Window *parse_window(Parser *parser) {
  Window *window = NODE(parser->arena, window);
  expect_phrase(parser, "(");
  bool at_clause = at_phrase(parser, "PARTITION") || at_phrase(parser, "ROWS") ||
                   at_phrase(parser, "RANGE") || at_phrase(parser, "GROUPS");
  if (!at_clause && is_name_token(parser->token))
    window->inherits = parse_name(parser);
  if (accept_phrase(parser, "PARTITION BY"))
    parse_exprs(parser, &window->partition_by, &window->n_partition_by);
  if (accept_phrase(parser, "ORDER BY"))
    parse_orderings(parser, &window->order_by, &window->n_order_by);
  window->frame = parse_optional_frame(parser);
  expect_phrase(parser, ")");
  return window;
}

// name AS window
Window *parse_named_window(Parser *parser) {
  char *name = parse_name(parser);
  expect_phrase(parser, "AS");
  Window *window = parse_window(parser);
  window->name = name;
  return window;
}

// ---- FROM ----

// [[AS] name]
static char *parse_optional_alias(Parser *parser) {
  return accept_phrase(parser, "AS") || is_plain_name_token(parser->token) ? parse_name(parser)
                                                                           : "";
}

// [INDEXED BY name | NOT INDEXED]
void parse_index_choice(Parser *parser, char **indexed_by, protobuf_c_boolean *not_indexed) {
  if (accept_phrase(parser, "INDEXED BY"))
    *indexed_by = parse_name(parser);
  else
    *not_indexed = accept_phrase(parser, "NOT INDEXED");
}

// [schema .] name [( [expr, ...] )]
static Source *parse_table_or_function(Parser *parser) {
  Source *source = NODE(parser->arena, source);
  parse_qualified_name(parser, &source->schema, &source->name);
  if (accept_phrase(parser, "(")) {
    if (!at_phrase(parser, ")"))
      parse_exprs(parser, &source->arguments, &source->n_arguments);
    expect_phrase(parser, ")");
  }
  return source;
}

Select *parse_table_as_select(Parser *parser) {
  return select_all_from(parser->arena, parse_table_or_function(parser));
}

// ( select ) [alias] | ( sources ) [alias]
static Source *finish_parenthesised_source(Parser *parser, bool is_first) {
  Source *source = NODE(parser->arena, source);
  if (at_select(parser))
    source->select = parse_select(parser);
  else
    parse_sources(parser, &source->nested, &source->n_nested);
  expect_phrase(parser, ")");
  source->alias = parse_optional_alias(parser);
  if (source->n_nested != 1)
    return source;
  // SQLite keeps what stood inside the parentheses only at the start of FROM.
  Source *inner = source->nested[0];
  if (!is_first || *source->alias) {
    inner->alias = source->alias;
    inner->indexed_by = "";
    inner->not_indexed = false;
  }
  return inner;
}

static Source *parse_source(Parser *parser, bool is_first) {
  if (accept_phrase(parser, "("))
    return finish_parenthesised_source(parser, is_first);
  Source *source = parse_table_or_function(parser);
  source->alias = parse_optional_alias(parser);
  if (!source->n_arguments)
    parse_index_choice(parser, &source->indexed_by, &source->not_indexed);
  return source;
}

typedef struct {
  Join join;
  bool natural;
} JoinOperator;

// , | [word [word [word]]] JOIN. SQLite takes the words in any order, and adds up their meanings.
static bool accept_join_operator(Parser *parser, JoinOperator *result) {
  enum { NATURAL, LEFT, RIGHT, FULL, OUTER, INNER, CROSS, WORD_COUNT, MAX_WORDS = 3 };
  static const char *const words[] = {"NATURAL", "LEFT",  "RIGHT", "FULL",
                                      "OUTER",   "INNER", "CROSS"};
  if (accept_phrase(parser, ",")) {
    *result = (JoinOperator){JOIN__COMMA, false};
    return true;
  }
  const Token *start = parser->token;
  bool has[WORD_COUNT] = {false};
  for (int word; parser->token < start + MAX_WORDS && (word = ACCEPT_ONE_OF(parser, words)) >= 0;)
    has[word] = true;
  if (parser->token == start && !at_phrase(parser, "JOIN"))
    return false;
  expect_phrase(parser, "JOIN");
  bool keeps_left = has[LEFT] || has[FULL];
  bool keeps_right = has[RIGHT] || has[FULL];
  if (keeps_left || keeps_right ? has[INNER] || has[CROSS] : has[OUTER])
    cannot_hold(parser, start, "this kind of join");
  result->natural = has[NATURAL];
  if (keeps_left)
    result->join = keeps_right ? JOIN__FULL : JOIN__LEFT;
  else if (keeps_right)
    result->join = JOIN__RIGHT;
  else
    result->join = has[CROSS] ? JOIN__CROSS : JOIN__INNER;
  return true;
}

// source [operator source [ON expr | USING ( name, ... )]] ...
void parse_sources(Parser *parser, Source ***sources, size_t *count) {
  enter_nesting(parser);
  JoinOperator joined_by = {JOIN__COMMA, false};
  do {
    bool is_first = *count == 0;
    Source *source = parse_source(parser, is_first);
    source->join = joined_by.join;
    source->natural = joined_by.natural;
    if (!is_first && accept_phrase(parser, "USING"))
      parse_names_in_parentheses(parser, &source->using_columns, &source->n_using_columns);
    else if (!is_first)
      source->on = parse_optional_clause(parser, "ON");
    *sources = arena_grow(parser->arena, *sources, *count, sizeof(Source *));
    (*sources)[(*count)++] = source;
  } while (accept_join_operator(parser, &joined_by));
  leave_nesting(parser);
}

// ---- SELECT ----

// * | table . * | expr [alias]
static Result *parse_result(Parser *parser) {
  Result *result = NODE(parser->arena, result);
  const Token *token = parser->token;
  if (is_name_token(token) && token_is(token + 1, ".") && token_is(token + 2, "*")) {
    result->star_of = parse_name(parser);
    expect_phrase(parser, ". *");
  } else if (!accept_phrase(parser, "*")) {
    result->expr = parse_expr(parser);
    result->alias = parse_optional_alias(parser);
  }
  return result;
}

void parse_results(Parser *parser, Result ***results, size_t *count) {
  do {
    *results = arena_grow(parser->arena, *results, *count, sizeof(Result *));
    (*results)[(*count)++] = parse_result(parser);
  } while (accept_phrase(parser, ","));
}

// VALUES ( expr, ... ), ...
void finish_values(Parser *parser, Core *core) {
  do {
    Row *row = NODE(parser->arena, row);
    expect_phrase(parser, "(");
    parse_exprs(parser, &row->values, &row->n_values);
    expect_phrase(parser, ")");
    PUSH(parser->arena, core, rows, row);
  } while (accept_phrase(parser, ","));
}

// VALUES ... | SELECT [DISTINCT | ALL] results [FROM] [WHERE] [GROUP BY] [HAVING] [WINDOW]
static Core *parse_core(Parser *parser, Compound compound) {
  Core *core = NODE(parser->arena, core);
  core->compound = compound;
  if (accept_phrase(parser, "VALUES")) {
    finish_values(parser, core);
    return core;
  }
  expect_phrase(parser, "SELECT");
  core->distinct = !accept_phrase(parser, "ALL") && accept_phrase(parser, "DISTINCT");
  parse_results(parser, &core->results, &core->n_results);
  if (accept_phrase(parser, "FROM"))
    parse_sources(parser, &core->from, &core->n_from);
  core->where = parse_optional_clause(parser, "WHERE");
  if (accept_phrase(parser, "GROUP")) {
    expect_phrase(parser, "BY");
    parse_exprs(parser, &core->group_by, &core->n_group_by);
  }
  core->having = parse_optional_clause(parser, "HAVING");
  if (at_phrase(parser, "WINDOW") && is_window_name_token(parser->token + 1)) {
    parser->token++;
    do
      PUSH(parser->arena, core, windows, parse_named_window(parser));
    while (accept_phrase(parser, ","));
  }
  return core;
}

// [ORDER BY ...] [LIMIT count [OFFSET skipped] | LIMIT skipped, count]
static void parse_order_and_limit(Parser *parser, Select *select) {
  if (accept_phrase(parser, "ORDER")) {
    expect_phrase(parser, "BY");
    parse_orderings(parser, &select->order_by, &select->n_order_by);
  }
  select->limit = parse_optional_clause(parser, "LIMIT");
  if (select->limit && accept_phrase(parser, ",")) {
    select->offset = select->limit;
    select->limit = parse_expr(parser);
  } else if (select->limit) {
    select->offset = parse_optional_clause(parser, "OFFSET");
  }
}

// core [operator core] ... order-and-limit
Select *parse_select_after(Parser *parser, With *with) {
  static const char *const operators[] = {[COMPOUND__UNION_ALL] = "UNION ALL",
                                          [COMPOUND__UNION] = "UNION",
                                          [COMPOUND__INTERSECT] = "INTERSECT",
                                          [COMPOUND__EXCEPT] = "EXCEPT"};
  Select *select = NODE(parser->arena, select);
  select->with = with;
  for (int compound = COMPOUND__UNION_ALL; compound >= 0;
       compound = ACCEPT_ONE_OF(parser, operators))
    PUSH(parser->arena, select, cores, parse_core(parser, (Compound)compound));
  if (!select->cores[select->n_cores - 1]->n_rows)
    parse_order_and_limit(parser, select);
  return select;
}

// name [( column, ... )] AS [[NOT] MATERIALIZED] ( select )
static Cte *parse_cte(Parser *parser) {
  Cte *cte = NODE(parser->arena, cte);
  cte->name = parse_name(parser);
  if (at_phrase(parser, "("))
    parse_names_in_parentheses(parser, &cte->columns, &cte->n_columns);
  expect_phrase(parser, "AS");
  if (accept_phrase(parser, "MATERIALIZED"))
    cte->hint = CTE__HINT__MATERIALIZED;
  else if (accept_phrase(parser, "NOT MATERIALIZED"))
    cte->hint = CTE__HINT__NOT_MATERIALIZED;
  expect_phrase(parser, "(");
  cte->select = parse_select(parser);
  expect_phrase(parser, ")");
  return cte;
}

// [WITH [RECURSIVE] cte, ...]
With *parse_optional_with(Parser *parser) {
  if (!accept_phrase(parser, "WITH"))
    return NULL;
  With *with = NODE(parser->arena, with);
  with->recursive = accept_phrase(parser, "RECURSIVE");
  do
    PUSH(parser->arena, with, tables, parse_cte(parser));
  while (accept_phrase(parser, ","));
  return with;
}

bool at_select(const Parser *parser) {
  return at_phrase(parser, "SELECT") || at_phrase(parser, "VALUES") || at_phrase(parser, "WITH");
}

Select *parse_select(Parser *parser) {
  if (own_syntax())
    return own_syntax()->parse_select(parser);
  enter_nesting(parser);
  Select *select = parse_select_after(parser, parse_optional_with(parser));
  leave_nesting(parser);
  return select;
}
