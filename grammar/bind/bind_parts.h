// What the files of the binder share.
#ifndef PLANFUZZ_GRAMMAR_BIND_BIND_PARTS_H
#define PLANFUZZ_GRAMMAR_BIND_BIND_PARTS_H

#include "grammar/bind/bind_rules.h"
#include "grammar/tree/nodes.h"

#include <setjmp.h>

// A CTE in reach. It is bound where it is first used, as in SQLite.
typedef struct CteEntry CteEntry;
struct CteEntry {
  CteEntry *older;
  // What its own body sees: its whole WITH, and those around that.
  CteEntry *visible;
  const Cte *origin;
  Cte *cte;
  Query *query;
  Columns columns;
  bool in_progress;
};

// A column that an unqualified name or a star can reach. A merged one has no range.
typedef struct {
  const Range *range;
  const Column *column;
} Reachable;

typedef struct {
  Reachable *items;
  size_t n_items;
} Reachables;

// An ON clause, which is bound once every source and result alias is known.
typedef struct {
  const Source *origin;
  Source *source;
  size_t position;
  // The ranges of its list of sources, and the end of those that it has on its left.
  size_t first_range;
  size_t end_range;
  size_t end_of_left;
  Reachables reachable;
} PendingOn;

// A name in an argument of a table-valued function, and what it meant among the sources so far.
typedef struct {
  const Expr *name;
  const Expr *origin;
  size_t n_matches;
  const Range *range;
} ArgumentName;

// A Scope, with what only the binder needs.
typedef struct {
  Scope scope;
  Reachables reachable;
  // While an ON clause is being bound.
  const PendingOn *on;
  PendingOn *pending;
  size_t n_pending;
  bool is_in_arguments;
  ArgumentName *argument_names;
  size_t n_argument_names;
  bool has_right_join;
  bool has_nested_using;
  // The name that each result goes by, or "".
  char **aliases;
  size_t n_aliases;
} OpenScope;

typedef struct {
  Arena *arena;
  const Catalog *catalog;
  Dialect dialect;
  Bound *bound;
  CteEntry *ctes;
  // The outermost source whose view is being bound.
  const Source *view_use;
  bool in_trigger;
  // The schema of the view or trigger that is being bound, in which its names are looked up first.
  const char *home;
  unsigned nesting;
  size_t expanded_nodes;
  jmp_buf on_error;
} Binder;

// Ends the binding.
_Noreturn void bind_fail(Binder *binder, BindError error);
_Noreturn void bind_fail_at(Binder *binder, BindErrorKind kind, const void *node,
                            const char *message);
// Counts nodes that views and aliases repeat, and fails when they are too many.
void count_expansion(Binder *binder, const void *node);

OpenScope *open_scope(Binder *binder, Place outer, Query *query);
Place place_in(OpenScope *open, Clause clause);

// bind_expr.c
// An expression of any width, and one that must be a single value. NULL gives NULL.
Expr *bind_row_value(Binder *binder, Place place, const Expr *expr);
Expr *bind_value(Binder *binder, Place place, const Expr *expr);
Ordering *bind_ordering(Binder *binder, Place place, const Ordering *ordering);
// A node that the statement does not spell, or spells as `origin`.
Typed *new_typed(Binder *binder, Place place, Op op, const Expr *origin);
// For when all of the scope's sources are bound.
void check_argument_names(Binder *binder, const OpenScope *open);
Typed *typed_column(Binder *binder, Place place, Reachable target, const Expr *origin);
Expr *typed_collate(Binder *binder, Expr *operand, Collation collation);

// bind_from.c
// NULL if the catalog has no columns for it.
const Object *known_relation(Binder *binder, const char *schema, const char *name);
Range *add_table_range(Binder *binder, OpenScope *open, const Object *table, const char *name);
void bind_sources(Binder *binder, OpenScope *open, Source *const *sources, size_t count);
void bind_on_clauses(Binder *binder, OpenScope *open);
bool has_nameless_column(Reachables list);
void check_index_name(Binder *binder, const Object *table, char *const *name);
// Returns what was in reach before.
CteEntry *enter_with(Binder *binder, const With *with);
// The columns under the names that a view or CTE lists, if it lists any.
Columns listed_columns(Binder *binder, const Query *query, char *const *names, size_t count);

// bind_query.c
// `cte` is the CTE that the query defines, or NULL.
Query *bind_query(Binder *binder, Place outer, const Select *select, QueryUse use, CteEntry *cte);
void bind_results(Binder *binder, OpenScope *open, Clause clause, Result *const *results,
                  size_t count);
size_t query_width(const Query *query);

#endif
