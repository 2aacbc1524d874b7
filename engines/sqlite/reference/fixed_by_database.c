// What two builds must agree on when they run the same text on the same data, though an oracle that
// rewrites the query or adds a table could not rely on it.
#include "engines/sqlite/followers/hooks.h"
#include "engines/sqlite/followers/pragmas.h"
#include "grammar/base/string_list.h"
#include "grammar/dialects/sqlite/modules.h"
#include "grammar/tree/functions.h"
#include "grammar/tree/nodes.h"

#include <string.h>

static bool is_among(const char *name, const char **names, size_t count) {
  return has_name((Strings){names, count}, name);
}

// Another module's rows may come from anywhere.
bool holds_own_rows(const Subject *subject, const Object *table) {
  return table->kind == OBJECT_OPAQUE && table->schema && !table->is_reflective &&
         (table->definition ? module_options(table).kind != NO_MODULE
                            : !internal_table_owner(subject->catalog, table->name));
}

static bool is_fixed_pragma(const char *name) {
  static const char *names[] = {
      "application_id", "auto_vacuum", "encoding",    "foreign_key_check", "foreign_key_list",
      "index_info",     "index_list",  "index_xinfo", "integrity_check",   "journal_mode",
      "quick_check",    "table_info",  "table_list",  "table_xinfo",       "user_version"};
  return is_among(name, names, COUNT_OF(names));
}

bool is_pragma_fixed_by_database(const Subject *subject) {
  return pragma_of(subject) && is_fixed_pragma(pragma_of(subject));
}

// A check that makes a table moves the pages and the rowids of later ones.
static bool reads_place_in_file(const Bound *bound, const Range *range) {
  FOR_EACH(node, bound->exprs, bound->n_exprs) {
    const Column *column = (*node)->column;
    if ((*node)->range == range && (!column || same_name(column->name, "rootpage")))
      return true;
  }
  return false;
}

bool range_is_fixed_by_database(const Bound *bound, const Range *range) {
  static const char prefix[] = "pragma_";
  static const char *tables[] = {"sqlite_master", "sqlite_schema", "sqlite_sequence"};
  const char *name = range->table->name;
  if (strncasecmp(name, prefix, strlen(prefix)) == 0)
    return is_fixed_pragma(name + strlen(prefix));
  return is_among(name, tables, COUNT_OF(tables)) && !reads_place_in_file(bound, range);
}

// fts3.html and fts5.html, "Auxiliary Functions". Returns the table's own column, or NULL.
static const Typed *table_of_auxiliary_call(const Expr *expr) {
  static const char *names[] = {"bm25", "highlight", "matchinfo", "offsets", "snippet"};
  if (expr->op != OP__CALL || !expr->n_args || !is_among(called_name(expr), names, COUNT_OF(names)))
    return NULL;
  const Typed *first = typed(expr->args[0]);
  return first->column && first->column->hidden ? first : NULL;
}

// Beside another table, a grouping or a window, the call may be made after the search has moved on.
static bool is_searched_alone(Arena *arena, const Typed *column) {
  const Scope *scope = column->range->scope;
  if (column->place.scope != scope || scope->n_ranges > 1 || is_grouped(scope) || scope->n_windows)
    return false;
  size_t searches = column->range->source ? column->range->source->n_arguments : 0;
  ExprList terms = conjuncts_of(arena, scope->core->where);
  FOR_EACH(term, terms.items, terms.n_items) {
    searches += (*term)->op == OP__MATCH && typed((*term)->args[0])->range == column->range;
  }
  return searches == 1;
}

bool describes_own_match(Arena *arena, const Bound *bound, const Typed *node) {
  FOR_EACH(call, bound->exprs, bound->n_exprs) {
    const Typed *column = table_of_auxiliary_call(&(*call)->expr);
    if (column && (node == *call || node == column))
      return is_searched_alone(arena, column);
  }
  return false;
}
