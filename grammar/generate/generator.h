// What the files of the generator and the mutator share.
//
// A production need not be valid every time: repair mends what it gets wrong, and removes what the
// dialect lacks. No node may stand in a tree twice, so what is reused is cloned.
#ifndef PLANFUZZ_GRAMMAR_GENERATE_GENERATOR_H
#define PLANFUZZ_GRAMMAR_GENERATE_GENERATOR_H

#include "grammar/base/random.h"
#include "grammar/base/text.h"
#include "grammar/bind/bind.h"
#include "grammar/generate/dictionary.h"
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

typedef struct {
  Arena *arena;
  Random random;
  Dialect dialect;
  const Profile *profile;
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
  // The columns that USING or NATURAL has merged.
  ExprList merged;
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

// Every decision is one of these draws from choices.def. `yes` is a CHANCE or a FEATURE.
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
// One that names the object, with its schema if it needs that.
Statement *statement_on(Generator *g, Verb verb, const Object *object);
// What the name of a new index or trigger on the table must be qualified by, or "".
char *schema_for_part(Generator *g, const Object *table);
// Repairs the statement and appends it to the case, unless it is NULL or beyond mending.
void emit(Generator *g, Statement *statement);
// Appends one query or write to be checked, sometimes after an index that suits it.
void emit_checked(Generator *g);
// A checked statement gets a new pick.
void set_checked(Generator *g, Statement *statement, bool is_checked);
// Like emit, it takes NULL.
void emit_as_checked(Generator *g, Statement *statement);
// A table, and mostly its rows.
void emit_table(Generator *g);
void emit_whole_case(Generator *g);

// ---- generate_value.c ----

const char *dictionary_word(Generator *g, Dictionary dictionary);
// A literal to store in, or compare with, a column of that affinity.
Expr *generate_value(Generator *g, Affinity affinity);
// A literal that equals this one under some affinity or collation, or lies next to it.
Expr *near_twin(Generator *g, const Expr *literal);
// One that has been stored in that column, or NULL.
Expr *sample_of(Generator *g, const char *table, const char *column, size_t pivot);
// generate_boundary.c
Expr *boundary_value(Generator *g);
Expr *edge_date(Generator *g);
// With / as its escape.
Expr *pattern_like(Generator *g, const char *text, Op op);
// Mostly what the source's pivot row holds in that column.
Expr *value_for(Generator *g, const Visible *source, const Column *column);
// Whether the case has inserted literals into the table.
bool has_samples(const Generator *g, const Object *table);
// Whether some value stored in the one column is, but for type and letter case, in the other too.
bool share_a_value(Generator *g, Field left, Field right);
// A LIKE or GLOB pattern that nearly or really matches the literal.
Expr *pattern_for(Generator *g, const Expr *literal, Op op);
void remember_sample(Generator *g, Sample sample);
// A literal result of a subquery in FROM is a sample too, of no table, until the statement ends.
void remember_result(Generator *g, const Result *result);
void forget_results(Generator *g);
void remember_values(Generator *g, const Statement *insert);

// ---- generate_expr.c and generate_predicate.c ----

// Both members are NULL if there are no sources.
Field some_field(Generator *g, const Sight *sight);
Expr *field_expr(Generator *g, Field field);
// A copy of an expression of the source's table, with its columns qualified for the query.
Expr *borrowed(Generator *g, const Visible *source, const Expr *expr);
// Mostly a column; after grouping, a key or an aggregate.
Expr *generate_operand(Generator *g, const Sight *sight);
Expr *generate_expr(Generator *g, const Sight *sight, int depth);
// The expression under COLLATE, CAST, + or the like, which change only how it is compared.
Expr *disguised(Generator *g, Expr *expr);
Expr *generate_aggregate(Generator *g, const Sight *sight);
Expr *generate_aggregate_argument(Generator *g, const Sight *rows);
Expr *generate_predicate(Generator *g, const Sight *sight, int depth);
// A condition that ties the newest source to the others.
Expr *generate_join_condition(Generator *g, const Sight *sight);
Collation some_collation(Generator *g);
Fn some_function_of(Generator *g, Family family);

// ---- borrow_index.c ----

// A random index on the table, or its key, as an IndexDef. NULL if it has none.
const IndexDef *some_declared_index(Generator *g, const Object *table);
// The same as the planner sees it: perhaps with a term that is only implied, such as the rowid.
const IndexDef *some_index(Generator *g, const Visible *source);
Walk some_walk(Generator *g, const Sight *sight);
Expr *walked_term(Generator *g, Walk walk, size_t position);

// ---- generate_from.c ----

Sight sight_within(Generator *g, const Sight *outer);
size_t some_pivot(Generator *g);
void add_visible(Generator *g, Sight *sight, const char *qualifier, const Object *table,
                 Columns columns);
// Appends a source to the list, joined to those before it.
void add_source(Generator *g, Sight *sight, Core *list);
// Fills an empty list with `count` sources.
void generate_from(Generator *g, Sight *sight, Core *list, size_t count);
// The columns that a generated query has as a source.
Columns columns_of(Generator *g, const Select *select);

// ---- generate_window.c, generate_with.c and generate_query.c ----

Expr *generate_window_call(Generator *g, const Sight *sight, Core *core);
Ordering *generate_ordering(Generator *g, Expr *expr);
// `width` 0 leaves the number of results open. `outer` may be NULL.
Select *generate_select(Generator *g, const Sight *outer, size_t width, QueryUse use);
With *generate_with(Generator *g, Sight *sight);
void generate_order(Generator *g, const Sight *sight, Select *select, bool with_limit);
Statement *generate_query(Generator *g);

// ---- generate_schema.c and generate_write.c. Each may return NULL. ----

// Every constraint that has a name has this one.
#define CONSTRAINT_NAME "rule"

Sight schema_sight(Generator *g, const Object *table, Columns columns);
ColumnDef *generate_column(Generator *g, TableDef *table, size_t index);
Constraint *generate_constraint(Generator *g, Constraint__Kind kind);
Statement *generate_create(Generator *g, Verb verb, const char *prefix);
Statement *generate_table(Generator *g);
Statement *generate_index(Generator *g);
// An index that the bound query or write could use.
Statement *generate_index_for(Generator *g, const Bound *bound);
Statement *generate_view(Generator *g);
void emit_statistics(Generator *g);
void emit_rows(Generator *g, const Object *table);
Row *generate_row(Generator *g, const Object *table, char *const *names, size_t count);
// `outer` holds NEW and OLD in a trigger, and is otherwise NULL.
Statement *generate_write(Generator *g, const Sight *outer);

// ---- generate_upkeep.c ----

// The choice's alternatives give a pragma and its setting.
Statement *generate_pragma(Generator *g, Choice choice);
// Opens the file, and sets how it is stored.
void emit_storage(Generator *g);
// Opens it again, changes a setting or tidies it.
void emit_file_step(Generator *g);
Statement *generate_attach(Generator *g);
void emit_added_column(Generator *g, const Object *table);
// It begins a transaction, or acts on the one that is open.
Statement *generate_control(Generator *g);
void emit_savepoints(Generator *g);
// The statements that follow are that connection's, until the next call.
void emit_other_connection(Generator *g);
bool has_switched(const Generator *g);
// ALTER, DROP, REINDEX, VACUUM, transactions and the like. May return NULL.
Statement *generate_upkeep(Generator *g);

// ---- generate_search.c ----

void generate_full_text(Generator *g, Statement *create);
Expr *generate_document(Generator *g);
Expr *test_full_text(Generator *g, const Sight *sight, const Visible *source);
void emit_rebuild(Generator *g, const Object *table);
// Commands that set how the table's index is built.
void emit_tuning(Generator *g, const Object *table);
// Some writes and commands, and then a search.
void emit_search_steps(Generator *g, const Object *table);

// ---- generate_relations.c ----

// For a column, or with `child` for that table's last columns.
Constraint *generate_reference(Generator *g, const TableDef *child);
void relate_table(Generator *g, TableDef *table);
// A value of the parent key that the column refers to, or NULL if it refers to none. Those with one
// pivot come from one row.
Expr *referring_value(Generator *g, const Object *table, const Column *column, size_t pivot);
bool has_foreign_key(const Statement *definition);
// Mostly turns the pragma on, if the table has any.
void enforce_foreign_keys_of(Generator *g, const Object *table);
// A small write at one end of a foreign key, or NULL if there is none.
Statement *generate_key_write(Generator *g);
void emit_transaction(Generator *g);
Statement *generate_trigger(Generator *g);

// ---- generate_modules.c ----

void generate_other_module(Generator *g, Statement *create);
// An fts5vocab table over an FTS5 one.
void emit_vocabulary(Generator *g, const Object *table);
// An FTS5 table whose content is the table's, if that has a rowid and two columns.
void emit_external_index(Generator *g, const Object *table);
bool is_fts4(const Object *table);
// Whether it is a full-text table of any kind.
bool is_searched(const Object *table);
void write_fts4_search(Generator *g, Text *out);
bool holds_polygons(const Column *column);
Expr *generate_polygon(Generator *g);
Expr *test_polygon(Generator *g, const Visible *source);

#endif
