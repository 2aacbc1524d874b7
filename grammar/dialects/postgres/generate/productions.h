// What the files of PostgreSQL's generator share. It builds each expression by the type that is
// wanted, from a few values of each type, so that rows, bounds and constants sit on each other.
#ifndef PLANFUZZ_GRAMMAR_DIALECTS_POSTGRES_GENERATE_PRODUCTIONS_H
#define PLANFUZZ_GRAMMAR_DIALECTS_POSTGRES_GENERATE_PRODUCTIONS_H

#include "grammar/dialects/postgres/types.h"
#include "grammar/generate/generator.h"
#include "grammar/profile/themes.h"

extern const Productions POSTGRES_PRODUCTIONS;
extern const Themes POSTGRES_THEMES;

// The nondeterministic collation that a case may create.
#define LOOSE_COLLATION "loose"

typedef struct {
  DataType *items;
  size_t n_items;
} DataTypes;

// ---- values.c ----

DataType pg_some_type(Generator *g);
const char *pg_declared_type(Generator *g, DataType type);
// A type's usual values are numbered from 0, in ascending order.
size_t pg_count_of_values(DataType type);
// These two give a bare literal, which suits a place that says its type.
Expr *pg_value_at(Generator *g, DataType type, size_t index);
// That value, or now and then its twin, which equals it or nearly does.
Expr *pg_value_near(Generator *g, DataType type, size_t index);
// The bare literal, made to have that type anywhere.
Expr *pg_typed(Generator *g, Expr *literal, DataType type);
Expr *pg_constant(Generator *g, DataType type);
// An array of a few constants of that type, perhaps of none.
Expr *pg_array_of(Generator *g, DataType type);
Expr *pg_lookalike(Generator *g, const Expr *literal);
bool pg_has_collation(const Generator *g);

// ---- expressions.c ----

// DATA_UNKNOWN stands for any type, here and below.
DataType pg_type_in(const Sight *sight, const Expr *expr);
// Its column is NULL if the sight has none of that type.
Field pg_some_field(Generator *g, const Sight *sight, DataType type);
Expr *pg_column(Generator *g, Field field);
// A column; after grouping, a key or an aggregate. Failing those, a constant.
Expr *pg_operand(Generator *g, const Sight *sight, DataType type);
Expr *pg_expr(Generator *g, const Sight *sight, DataType type, int depth);
// An operand, or now and then something computed.
Expr *pg_term(Generator *g, const Sight *sight, DataType type);
// A text under another collation, now and then. Any other value is left as it is.
Expr *pg_perhaps_collated(Generator *g, Expr *expr, DataType type);
Expr *pg_aggregate(Generator *g, const Sight *sight, DataType type);
Expr *pg_window_call(Generator *g, const Sight *sight, Core *core);
// It gives integers.
Expr *pg_set_function(Generator *g, const Sight *sight);
Ordering *pg_ordering(Generator *g, Expr *expr);

// ---- conditions.c ----

Expr *pg_condition(Generator *g, const Sight *sight, int depth);
// An equality of the newest source with an earlier or an outer one, or NULL if there can be none.
Expr *pg_link(Generator *g, const Sight *sight);

// ---- sources.c and queries.c ----

void pg_add_source(Generator *g, Sight *sight, Core *list);
// A table that is no partition, or NULL.
const Object *pg_some_table(Generator *g);
// It fills in each type that is unknown. `use` says how large it may be.
Select *pg_select(Generator *g, const Sight *outer, DataTypes types, QueryUse use);
DataTypes pg_any_types(Generator *g, size_t width);
// The columns of such a query.
Columns pg_columns_of(Generator *g, DataTypes types);
void pg_order(Generator *g, const Sight *sight, Select *select, bool with_limit);
// One whose statement may have a few subqueries.
Select *pg_whole_query(Generator *g, QueryUse use);

// ---- well_typed.c: as in Productions ----

bool pg_is_well_typed(Arena *arena, const Bound *bound);

// ---- schema.c, partitions.c and writes.c ----

ColumnDef *pg_column_def(Generator *g, TableDef *table, size_t index);
void pg_emit_table(Generator *g);
void pg_emit_index(Generator *g, const Object *table, bool may_be_unique);
// Gives the definition a key. Its partitions follow once it has been emitted.
void pg_partition(Generator *g, TableDef *table);
void pg_emit_partitions(Generator *g, const Object *table);

Expr *pg_referring_value(Generator *g, const Object *table, const Column *column, size_t pivot);
Row *pg_row(Generator *g, const Object *table, char *const *names, size_t count);
void pg_emit_rows(Generator *g, const Object *table);
Statement *pg_write(Generator *g, const Sight *outer);

#endif
