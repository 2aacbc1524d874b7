// Resolves the names of one statement against a catalog. Strict, and changes nothing.
//
// The result is a second, typed tree that means the same and is safe to rearrange:
//   - every source has an alias that is unique in the statement, and every column is qualified
//     (but for a column that FULL JOIN ... USING merges, which has no qualified name);
//   - stars, result aliases, GROUP BY numbers, named windows and NATURAL are spelt out;
//   - INDEXED BY and NOT INDEXED are left out;
//   - views are replaced by their queries, and all CTEs stand in one WITH at the top.
// So a part of it can be moved anywhere that sees the same sources, and no name is captured.
// Each Expr in it is the head of a Typed, which typed() reaches. Copies of it are not.
#ifndef PLANFUZZ_GRAMMAR_BIND_BIND_H
#define PLANFUZZ_GRAMMAR_BIND_BIND_H

#include "grammar/bind/catalog.h"
#include "grammar/tree/dialect.h"

typedef struct Scope Scope;
typedef struct Query Query;
typedef struct Typed Typed;

// Bit `depth` for each Scope whose columns something reads from outside itself.
typedef uint64_t ScopeSet;

typedef enum {
  CLAUSE_RESULT,
  CLAUSE_HAVING,
  CLAUSE_ORDER,
  CLAUSE_ON,
  CLAUSE_WHERE,
  CLAUSE_GROUP,
  // VALUES, SET, RETURNING, WHEN, and the arguments of a table-valued function.
  CLAUSE_VALUE,
  // LIMIT, OFFSET and frame offsets.
  CLAUSE_COUNT,
  // Index keys and conditions, CHECK, DEFAULT and generated columns.
  CLAUSE_SCHEMA,
} Clause;

// Whether it sees groups, if the arm has any. The other clauses see rows.
static inline bool clause_sees_groups(Clause clause) {
  return clause == CLAUSE_RESULT || clause == CLAUSE_HAVING || clause == CLAUSE_ORDER;
}

// One table, view, CTE or subquery in a FROM.
typedef struct {
  // As the statement calls it, and as the typed tree does.
  char *name;
  char *alias;
  Scope *scope;
  Source *source;
  // The stored or virtual table, or else the query that it stands for.
  const Object *table;
  const Query *query;
  Columns columns;
  // NEW, OLD and excluded answer only to qualified names.
  bool needs_qualifier;
  // Which of the scope's top-level sources it is, or is nested in.
  size_t position;
} Range;

// left.name = right.name. A side that FULL JOIN has merged is NULL.
typedef struct {
  const Source *source;
  const Range *left;
  const Range *right;
  const char *name;
} UsingTerm;

// Where an expression stands.
typedef struct {
  Scope *scope;
  Clause clause;
  // For ON and table-valued functions: the top-level source that it belongs to.
  size_t position;
  bool in_aggregate;
  bool in_window;
} Place;

struct Typed {
  Expr expr;
  // The node of the statement that it came from, or NULL if it was spelt out or is from a view.
  Expr *origin;
  Place place;
  Type type;
  // More than 1 for a row value.
  size_t width;
  ScopeSet reads;
  // Of a column. `column` is NULL for the rowid, and both are for a merged column.
  const Range *range;
  const Column *column;
  // Of a subquery.
  const Query *query;
  // Of an aggregate: the SELECT whose rows it sums up, which may be an outer one.
  Scope *aggregates;
  // These are also true if they are true of any part, subqueries included.
  bool has_aggregate;
  bool has_window;
  bool has_subquery;
  // Some literals would mean something else here: a number in ORDER BY or after a minus sign, or
  // TRUE after IS.
  bool literal_is_syntax;
};

// One arm of a query, or the target of a write or of a schema statement.
struct Scope {
  // Where names are looked up next. Its scope is NULL at the top.
  Place outer;
  unsigned depth;
  Query *query;
  Core *core;
  Core *origin;
  Range **ranges;
  size_t n_ranges;
  // Its own aggregate calls and window calls.
  Typed **aggregates;
  size_t n_aggregates;
  Typed **windows;
  size_t n_windows;
  ScopeSet reads;
  // What each column of each USING amounts to, in order.
  UsingTerm *using_terms;
  size_t n_using_terms;
  // Whether it reads a column that FULL JOIN ... USING merged.
  bool reads_merged_column;
};

typedef enum { USE_STATEMENT, USE_SOURCE, USE_SCALAR, USE_EXISTS, USE_IN } QueryUse;

struct Query {
  Select *select;
  Select *origin;
  QueryUse use;
  Place outer;
  Scope **arms;
  size_t n_arms;
  // As a FROM clause would see them.
  Columns columns;
  ScopeSet reads;
  // A column's affinity differs from arm to arm.
  bool mixes_affinities;
  // A column takes a later arm's collation only if a column that FULL JOIN merges has none.
  // Releases differ on that.
  bool has_uncertain_collation;
  bool is_recursive;
  bool is_from_view;
};

typedef enum {
  BIND_ERROR_NONE,
  BIND_ERROR_NO_COLUMN,     // an Expr
  BIND_ERROR_MISPLACED,     // an Expr or Assignment that cannot stand there, or a Core whose HAVING
                            // cannot
  BIND_ERROR_ORDINAL,       // an Expr in ORDER BY or GROUP BY that matches no result
  BIND_ERROR_NO_SOURCE,     // a Source
  BIND_ERROR_JOIN,          // a Source whose USING, NATURAL or ON does not fit
  BIND_ERROR_STAR,          // a Result
  BIND_ERROR_WIDTH,         // a Select that should have `wanted` columns
  BIND_ERROR_NO_INDEX,      // a name, in `slot`
  BIND_ERROR_NO_TABLE,      // a name, in `slot`
  BIND_ERROR_NO_SUCH_FIELD, // a name, in `slot`, that is not a column of `table` that can be
                            // written
  BIND_ERROR_NAME_TAKEN,    // a name, in `slot`
  BIND_ERROR_STATEMENT,     // anything else
} BindErrorKind;

typedef struct {
  BindErrorKind kind;
  // For people, such as "no such column: x".
  const char *message;
  void *node;
  char **slot;
  const Scope *scope;
  const Object *table;
  size_t wanted;
} BindError;

// One statement of a trigger. The fields are as in Bound.
typedef struct {
  Statement *statement;
  Query *query;
  Scope *target;
} BodyStatement;

typedef struct {
  // If there is one, the rest is not valid.
  BindError error;
  // Even so, these two are. The first name that the catalog has no columns for, or NULL; and
  // whether running the statement again could do harm.
  const char *unknown_table;
  bool has_side_effects;
  // The typed form of a SELECT or a write, without its WITH.
  Statement *statement;
  // Every CTE, or NULL.
  With *with;
  // The statement's own SELECT, if it has one.
  Query *query;
  // The target of a write is its first range. The ranges of a trigger are NEW and OLD.
  Scope *target;
  // Of CREATE TRIGGER.
  Expr *when;
  BodyStatement *body;
  size_t n_body;
  // Everything in the statement, inner before outer. A Check's site is an index into these.
  Typed **exprs;
  size_t n_exprs;
  Scope **scopes;
  size_t n_scopes;
  Query **queries;
  size_t n_queries;
  Range **ranges;
  size_t n_ranges;
  // Whether any expression talks_to_virtual_table.
  bool has_table_arguments;
  // The engine may not resolve one of its names, which
  //   - is in double quotes, and has been taken for a string;
  //   - stands in a view or a trigger, and is of another schema;
  //   - stands in an ON, and is a result's alias or a column that a RIGHT JOIN may merge; or
  //   - only looks like a result of the compound that it orders.
  bool has_uncertain_name;
} Bound;

// The statement must be well shaped (shape.h).
Bound *bind_statement(Arena *arena, const Catalog *catalog, Dialect dialect,
                      const Statement *statement);
Bound *bind_select(Arena *arena, const Catalog *catalog, Dialect dialect, const Select *select);
// catalog_apply, with what the binding knows.
void catalog_apply_bound(Catalog *catalog, Arena *arena, const Statement *statement,
                         const Bound *bound);

// Under AddressSanitizer, aborts unless `expr` has a whole Typed's memory: a plain Expr has a red
// zone where the rest would be.
void check_is_typed(const Expr *expr);

static inline const Typed *typed(const Expr *expr) {
  if (ARENA_IS_SANITIZED)
    check_is_typed(expr);
  return (const Typed *)expr;
}

static inline ScopeSet scope_bit(const Scope *scope) {
  return (ScopeSet)1 << scope->depth;
}

// Whether the node is a hidden column or a MATCH.
bool talks_to_virtual_table(const Typed *node);
// Whether the arm has GROUP BY or an aggregate.
bool is_grouped(const Scope *scope);
// The type of field `index` of a row value, or of a plain value.
Type field_type(const Expr *expr, size_t index);
// The type that all arms give the result column, or an unknown one.
Type uniform_type(const Query *query, size_t column);
// The collation under which the query's compound operators and ORDER BY see a result column.
Collation result_collation(const Query *query, size_t column);
// The result that a typed ORDER BY term is or numbers, or -1.
int ordered_result(const Query *query, const Expr *term);
Collation order_collation(const Query *query, const Expr *term);
// A copy of `select`, which is a typed tree or made of parts of one, under the statement's WITH
// if it has none.
Select *with_ctes(Arena *arena, const Bound *bound, const Select *select);

#endif
