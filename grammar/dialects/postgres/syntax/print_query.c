// Queries. The tree joins sources and arms from left to right, and PostgreSQL has to be told to.
#include "grammar/dialects/postgres/syntax/rules.h"
#include "grammar/tree/functions.h"

#include <string.h>

// Before release 16, a subquery must have an alias.
static void write_spare_alias(Text *out) {
  static const char stem[] = " AS unnamed";
  size_t number = 1;
  for (const char *at = text_string(out); (at = strstr(at, stem)); at++)
    number++;
  text_format(out, "%s%zu", stem, number);
}

static bool is_call_on_rows(const void *node) {
  return IS_NODE(node, expr) && (is_window_call(node) || calls_aggregate_function(node));
}

// NULL if the subquery has come to be more than one call, as an oracle or the mutator may leave it.
static const Result *sole_call_of(Arena *arena, const Source *source) {
  const Core *core =
      source->as_function && source->select && *source->alias ? source->select->cores[0] : NULL;
  const Result *result = core && core->n_results ? core->results[0] : NULL;
  if (!result || !result->expr || result->expr->op != OP__CALL ||
      !function_has(result->expr->fn, FN_RETURNS_SET) || !*result->alias)
    return NULL;
  FOR_EACH(argument, result->expr->args, result->expr->n_args) {
    if (calls_set_function(*argument) || tree_any(*argument, is_call_on_rows))
      return NULL;
  }
  return tree_equal(source->select, select_value(arena, result->expr, result->alias)) ? result
                                                                                      : NULL;
}

static void write_relation(Text *out, const Source *source) {
  const Result *call = sole_call_of(out->arena, source);
  if (call) {
    write_postgres_expr(out, call->expr);
    write_alias_and_index(out, source->alias, "", false);
    write_names(out, &call->alias, 1);
    return;
  }
  text_add(out, source->lateral && source->select ? "LATERAL " : "");
  if (source->select || source->n_nested) {
    text_add(out, "(");
    if (source->select)
      write_postgres_select(out, source->select);
    write_joined_sources(out, source->nested, source->n_nested);
    text_add(out, ")");
  } else {
    write_qualified_name(out, source->schema, source->name);
  }
  if (source->select && !*source->alias)
    write_spare_alias(out);
  write_alias_and_index(out, source->alias, "", false);
}

static bool has_condition(const Source *source) {
  return source->on || source->n_using_columns || source->natural;
}

static void write_join(Text *out, const Source *source) {
  bool is_outer = is_outer_join(source->join);
  text_add(out, source->natural ? " NATURAL" : "");
  if (is_outer)
    write_words(out, ENUM_NAME(join, source->join));
  text_add(out, is_outer || has_condition(source) ? " JOIN " : " CROSS JOIN ");
  write_relation(out, source);
  write_clause(out, " ON ", source->on);
  text_add(out, source->n_using_columns              ? " USING "
                : is_outer && !has_condition(source) ? " ON TRUE"
                                                     : "");
  write_names(out, source->using_columns, source->n_using_columns);
}

void write_joined_sources(Text *out, Source *const *sources, size_t count) {
  for (size_t i = 0; i < count; i++)
    (i ? write_join : write_relation)(out, sources[i]);
}

// A comma binds less tightly than any JOIN, so only the last joins can be written with one.
void write_postgres_sources(Text *out, Source *const *sources, size_t count) {
  size_t joined = count;
  while (joined > 1 && sources[joined - 1]->join == JOIN__COMMA &&
         !has_condition(sources[joined - 1]))
    joined--;
  write_joined_sources(out, sources, joined);
  for (size_t i = joined; i < count; i++) {
    text_add(out, ", ");
    write_relation(out, sources[i]);
  }
}

static bool is_intersection(Compound compound) {
  return compound == COMPOUND__INTERSECT || compound == COMPOUND__INTERSECT_ALL;
}

// INTERSECT would take only the arm before it.
static bool needs_parentheses_before(const Select *select, size_t arm) {
  return arm > 1 && is_intersection(select->cores[arm]->compound) &&
         !is_intersection(select->cores[arm - 1]->compound);
}

// The binder lists a CTE before those that it uses, which only RECURSIVE allows.
static bool looks_ahead(const With *with) {
  for (size_t i = 0; with && i < with->n_tables; i++) {
    for (size_t j = i + 1; j < with->n_tables; j++) {
      if (mentions(with->tables[i]->select, with->tables[j]->name))
        return true;
    }
  }
  return false;
}

static void write_limit(Text *out, const Select *select) {
  const Expr *limit = select->limit;
  if (limit && (limit->op != OP__INTEGER || limit->integer >= 0))
    write_clause(out, " LIMIT ", limit);
  else if (limit && !select->offset)
    text_add(out, " LIMIT ALL");
  write_clause(out, " OFFSET ", select->offset);
}

void write_postgres_select(Text *out, const Select *select) {
  With with = select->with ? *select->with : (With)WITH__INIT;
  with.recursive = with.recursive || looks_ahead(&with);
  write_with(out, select->with ? &with : NULL);
  for (size_t i = 0; i < select->n_cores; i++)
    text_add(out, needs_parentheses_before(select, i) ? "(" : "");
  for (size_t i = 0; i < select->n_cores; i++) {
    text_add(out, needs_parentheses_before(select, i) ? ")" : "");
    if (i) {
      write_words(out, ENUM_NAME(compound, select->cores[i]->compound));
      text_add(out, " ");
    }
    write_core(out, select->cores[i]);
  }
  WRITE_LIST(out, " ORDER BY ", select, order_by, write_ordering)
  write_limit(out, select);
}
