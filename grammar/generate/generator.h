// What each dialect's generator and the mutator share: draws, the case so far and what is in scope.
//
// A production need not be valid every time: repair mends what it gets wrong, and removes what the
// dialect lacks. No node may stand in a tree twice, so what is reused is cloned.
#ifndef PLANFUZZ_GRAMMAR_GENERATE_GENERATOR_H
#define PLANFUZZ_GRAMMAR_GENERATE_GENERATOR_H

#include "grammar/base/random.h"
#include "grammar/bind/bind.h"
#include "grammar/generate/generate.h"
#include "grammar/profile/choices.h"
#include "grammar/tree/functions.h"
#include "grammar/tree/nodes.h"

// A literal that has been inserted.
typedef struct {
  const char *table;
  const char *column;
  const Expr *literal;
} Sample;

typedef struct Productions Productions;

typedef struct {
  Arena *arena;
  Random random;
  Dialect dialect;
  const Productions *make;
  const Profile *profile;
  Hints hints;
  // How many more draws, or copies of a node, the statement in hand may make under that profile.
  int draws_left;
  AlternativeSet taken;
  // May be NULL.
  Trail *trail;
  // The case so far, and its effects.
  Case *script;
  Catalog catalog;
  Sample *samples;
  size_t n_samples;
  unsigned aliases;
  // How many more subqueries the statement in hand may have.
  int subqueries_left;
} Generator;

// A source whose columns an expression can read.
typedef struct {
  // "" where columns take no qualifier.
  const char *qualifier;
  const Object *table;
  Columns columns;
  // Which of the table's rows constants are drawn from, so that terms can be true together.
  size_t pivot;
} Visible;

typedef struct {
  const Visible *source;
  const Column *column;
} Field;

// An index that a query could walk or seek, and how many of its terms the query has dealt with.
typedef struct {
  const Visible *source;
  // NULL if there is none.
  const IndexDef *index;
  size_t next;
} Walk;

// What a statement has already said about some sources, to be used again.
typedef struct {
  ExprList values;
  ExprList tests;
  // Columns that take no qualifier, such as those that USING or NATURAL has merged.
  ExprList bare_names;
  // The index that was last tested or joined on. Keys and aggregates often follow it too.
  Walk walk;
  const Window *window;
} Seen;

// All that an expression can refer to.
typedef struct Sight Sight;
struct Sight {
  const Sight *outer;
  Visible *sources;
  size_t n_sources;
  Visible *ctes;
  size_t n_ctes;
  Seen *seen;
  // After grouping, operands are these keys, or aggregates over the sources.
  bool is_grouped;
  ExprList keys;
  // In the schema: no subqueries, and nothing that reads the clock.
  bool is_schema;
};

// ---- generate.c: choices, and the case ----

// How many statements of a case are checked.
enum { FEWEST_CHECKED = 8, MOST_CHECKED = 16 };

// `parent` is NULL for a fresh case.
Generator generator_start(MutationOptions options, const Case *parent);
// The case, cut to fit.
Case *generator_finish(Generator *g, size_t max_size);

// Every decision is a draw from profile/choices.def. `yes` is a CHANCE or a SCALED.
bool chance(Generator *g, Alternative yes);
Alternative choose(Generator *g, Choice choice);
// What the chosen alternative stands for.
int choose_value(Generator *g, Choice choice);
size_t choose_count(Generator *g, Choice choice);
const char *choose_text(Generator *g, Choice choice);

// Only for an even draw among things that have no names in advance, such as columns or numbers.
static inline size_t below(Generator *g, size_t bound) {
  return random_below(&g->random, bound);
}

// The expression, or the literal NULL if it is too large to be copied. Copies of copies double in
// size, so a profile that favours them would otherwise exhaust memory.
const Expr *affordable(Generator *g, const Expr *expr);
// A copy of what is affordable.
Expr *reused(Generator *g, const Expr *expr);
// A name with that prefix that nothing in the catalog has.
char *fresh_name(Generator *g, const char *prefix);
char *column_name_at(Generator *g, size_t index);
// A random object of that kind, and a random one that is_table. NULL if there is none.
const Object *some_object(Generator *g, ObjectKind kind);
const Object *some_table(Generator *g);
const Object *some_object_that(Generator *g, bool (*suits)(const Object *object));
// One that names the object, with its schema if it needs that.
Statement *statement_on(Generator *g, Verb verb, const Object *object);
// What the name of a new index or trigger on the table must be qualified by, or "".
char *schema_for_part(Generator *g, const Object *table);
// Binds it as the next statement of the case.
static inline Bound *bind_next(Generator *g, const Statement *statement) {
  return bind_statement(g->arena, &g->catalog, g->dialect, statement);
}
// Repairs the statement and appends it to the case, unless it is NULL or beyond mending.
void emit(Generator *g, Statement *statement);
// Starts afresh the count of draws, and the record of what was drawn. emit does so too.
void begin_statement(Generator *g);
// A checked statement gets a new pick.
void set_checked(Generator *g, Statement *statement, bool is_checked);
// Like emit, it takes NULL.
void emit_as_checked(Generator *g, Statement *statement);

// How far the case has got. Rolling back forgets what has been emitted since.
typedef struct {
  size_t n_statements;
  size_t n_samples;
  Catalog catalog;
} Checkpoint;
Checkpoint generator_checkpoint(Generator *g);
void generator_roll_back(Generator *g, Checkpoint checkpoint);

// Whether it reads that source and nothing else, and an index could hold it.
bool is_indexable(const Typed *node, const Range *range);

// It has no sources yet, and sees the CTEs of `outer`, which may be NULL.
Sight sight_within(Generator *g, const Sight *outer);
size_t some_pivot(Generator *g);
void add_visible(Generator *g, Sight *sight, const char *qualifier, const Object *table,
                 Columns columns);

// ---- samples.c ----

enum { MOST_SAMPLES = 200 };

void remember_sample(Generator *g, Sample sample);
// A literal result of a subquery in FROM is a sample too, of no table, until the statement ends.
void remember_result(Generator *g, const Result *result);
void forget_results(Generator *g);
void remember_values(Generator *g, const Statement *insert);
// A literal that has been stored in that column, or NULL.
Expr *sample_of(Generator *g, const char *table, const char *column, size_t pivot);
// Whether the case has inserted literals into the table.
bool has_samples(const Generator *g, const Object *table);

// ---- hinted_values.c ----

// The others may be called only if this is true.
bool has_constants(const Generator *g);
// One of the hints' constants or a neighbour of it, as a number or in text.
Expr *hinted_value(Generator *g);
Expr *hinted_integer(Generator *g);
// The text, with a few of them put in somewhere.
Expr *text_with_constants(Generator *g, const Expr *literal);

// ---- The dialect's generator, as far as the mutator draws on it ----

struct Productions {
  // False if the engine would surely reject the statement, which binds. It is NULL in a dialect
  // where any expression may stand anywhere, and any value in any column.
  bool (*is_well_typed)(Arena *arena, const Bound *bound);
  // These emit statements.
  void (*whole_case)(Generator *g);
  // One query or write to be checked, sometimes after an index that suits it; or some upkeep.
  void (*checked)(Generator *g);
  // A table, and mostly its rows.
  void (*table)(Generator *g);
  void (*rows)(Generator *g, const Object *table);
  // An index, statistics, a view, a trigger or a setting. An index may be one that suits the query.
  void (*more_set_up)(Generator *g, const Statement *query);
  // A few writes in one transaction.
  void (*transaction)(Generator *g);

  // `outer` holds NEW and OLD in a trigger, and is otherwise NULL. It may return NULL.
  Statement *(*write)(Generator *g, const Sight *outer);
  ColumnDef *(*column)(Generator *g, TableDef *table, size_t index);
  // For the columns that are named, or with no names for all that can be written.
  Row *(*row)(Generator *g, const Object *table, char *const *names, size_t count);
  // A value of the parent key that the column refers to, or NULL if it refers to none. Those with
  // one pivot come from one row.
  Expr *(*referring_value)(Generator *g, const Object *table, const Column *column, size_t pivot);
  // Appends a source to the list, joined to those before it.
  void (*source)(Generator *g, Sight *sight, Core *list);
  void (*order)(Generator *g, const Sight *sight, Select *select, bool with_limit);
  // A query with that many results.
  Select *(*select)(Generator *g, const Sight *outer, size_t width, QueryUse use);
  // A query for the names and the declared types of the table's columns.
  Select *(*describe)(Generator *g, const Object *table);

  // A literal to store in, or compare with, a column of that affinity.
  Expr *(*value)(Generator *g, Affinity affinity);
  // A constant that is too long for one page of a table.
  Expr *(*long_value)(Generator *g);
  // A literal that equals this one under some affinity or collation, or lies next to it.
  Expr *(*lookalike)(Generator *g, const Expr *literal);
  // Mostly a column; after grouping, a key or an aggregate.
  Expr *(*operand)(Generator *g, const Sight *sight);
  Expr *(*expr)(Generator *g, const Sight *sight, int depth);
  Expr *(*predicate)(Generator *g, const Sight *sight, int depth);
  // It ties the newest source to the others, or a lone one to those of the outer query.
  Expr *(*join_condition)(Generator *g, const Sight *sight);
  // A call with that argument. If it is a call itself, the function is mostly of the same family.
  Expr *(*call_on)(Generator *g, const Sight *sight, Expr *argument);
  // A call of the same function or one of its family, which keeps some of the arguments.
  Expr *(*similar_call)(Generator *g, const Sight *sight, const Expr *call);
  Expr *(*window_call)(Generator *g, const Sight *sight, Core *core);
  // The expression under COLLATE, CAST, + or the like, which change only how it is compared.
  Expr *(*disguise)(Generator *g, Expr *expr);
  Collation (*collation)(Generator *g);
};

#endif
