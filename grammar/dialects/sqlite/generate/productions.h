// SQLite's generator. Productions (generate/generator.h) describes those that the mutator uses too.
//
// Wrong results live where things coincide, so it arranges that they do:
//   - Constants come from one stored row per table, or look like its values: 1, 1.0, '1', '1 '.
//   - A column's values repeat, look like each other, or crowd into two or three.
//   - Predicates and joins walk the terms of an index, and ORDER BY, GROUP BY, DISTINCT, min() and
//     max() go on along the same one. New indexes borrow from queries. A partial index's condition
//     is sometimes borrowed with a small change, so that it only seems to be implied.
//   - A test may come twice in one query, in two ONs or in an ON and the WHERE.
//   - A computed term is compared with its own value on a stored row.
//   - An empty table or a false ON mostly stands where an outer join makes up for it.
//   - A child row takes its key from a parent's, and small writes go at both ends of a foreign key.
//   - Documents and searches share seven words, and a few rowids come and go between merges.
//   - A second connection mostly starts by beginning or ending a transaction, and scanning a table.
//   - A new object may take a name that another schema has, or a trigger.
//   - Tables are tiny, and forged statistics give them the plans of large ones.
#ifndef PLANFUZZ_GRAMMAR_DIALECTS_SQLITE_GENERATE_PRODUCTIONS_H
#define PLANFUZZ_GRAMMAR_DIALECTS_SQLITE_GENERATE_PRODUCTIONS_H

#include "grammar/base/text.h"
#include "grammar/generate/dictionary.h"
#include "grammar/generate/generator.h"
#include "grammar/profile/themes.h"

extern const Productions SQLITE_PRODUCTIONS;
extern const Themes SQLITE_THEMES;

// ---- generate_case.c ----

void emit_table(Generator *g);

// ---- generate_value.c ----

const char *dictionary_word(Generator *g, Dictionary dictionary);
Expr *generate_value(Generator *g, Affinity affinity);
Expr *lookalike_of(Generator *g, const Expr *literal);
// generate_boundary.c
Expr *boundary_value(Generator *g);
Expr *edge_date(Generator *g);
// With / as its escape.
Expr *pattern_like(Generator *g, const char *text, Op op);
// Mostly what the source's pivot row holds in that column.
Expr *value_for(Generator *g, const Visible *source, const Column *column);
// Whether some value stored in the one column is, but for type and letter case, in the other too.
bool share_a_value(Generator *g, Field left, Field right);
// A LIKE or GLOB pattern that nearly or really matches the literal.
Expr *pattern_for(Generator *g, const Expr *literal, Op op);

// ---- generate_expr.c and generate_predicate.c ----

// Both members are NULL if there are no sources.
Field some_field(Generator *g, const Sight *sight);
Expr *field_expr(Generator *g, Field field);
// A copy of an expression of the source's table, with its columns qualified for the query.
Expr *borrowed(Generator *g, const Visible *source, const Expr *expr);
Expr *generate_operand(Generator *g, const Sight *sight);
Expr *generate_expr(Generator *g, const Sight *sight, int depth);
Expr *disguised(Generator *g, Expr *expr);
Expr *generate_call_on(Generator *g, const Sight *sight, Expr *argument);
Expr *generate_similar_call(Generator *g, const Sight *sight, const Expr *old);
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
void generate_limit(Generator *g, Select *select);
// SELECT * for a FROM clause, with its columns added to `columns`. There must be a table.
Select *generate_star_source(Generator *g, const Sight *outer, Columns *columns);
Statement *generate_query(Generator *g);

// ---- generate_names.c ----

void change_some_qualifiers(Generator *g, Statement *statement);
// Has the query's other clauses read one of its results, by its alias or its number.
void refer_to_a_result(Generator *g, Select *select);

// ---- generate_schema.c and generate_write.c. Each may return NULL. ----

// Every constraint that has a name has this one.
#define CONSTRAINT_NAME "rule"

Sight schema_sight(Generator *g, const Object *table, Columns columns);
ColumnDef *generate_column(Generator *g, TableDef *table, size_t index);
Constraint *generate_constraint(Generator *g, Constraint__Kind kind);
Statement *generate_create(Generator *g, Verb verb, const char *prefix);
Statement *generate_table(Generator *g);
Select *generate_description(Generator *g, const Object *table);
Statement *generate_index(Generator *g);
// An index that the bound query or write could use.
Statement *generate_index_for(Generator *g, const Bound *bound);
Statement *generate_view(Generator *g);
void emit_statistics(Generator *g);
Expr *generate_long_value(Generator *g);
void emit_rows(Generator *g, const Object *table);
Row *generate_row(Generator *g, const Object *table, char *const *names, size_t count);
// Has an UPDATE, or an INSERT of one row, give the column that value.
void set_column(Generator *g, Statement *write, char *column, Expr *value);
Statement *generate_write(Generator *g, const Sight *outer);

// ---- generate_upkeep.c ----

// The choice's alternatives give a pragma and its setting.
Statement *generate_pragma(Generator *g, Choice choice);
// Opens the file, and sets how it is stored.
void emit_storage(Generator *g);
// Opens it again, changes a setting or tidies it.
void emit_file_event(Generator *g);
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
void emit_search_round(Generator *g, const Object *table);

// ---- generate_relations.c ----

// For a column, or with `child` for that table's last columns.
Constraint *generate_reference(Generator *g, const TableDef *child);
void relate_table(Generator *g, TableDef *table);
Expr *referring_value(Generator *g, const Object *table, const Column *column, size_t pivot);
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
