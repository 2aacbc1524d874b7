#include "grammar/mutate/vary_case.h"

#include "grammar/base/string_list.h"
#include "grammar/bind/repair.h"
#include "grammar/mutate/contexts.h"
#include "grammar/mutate/mutate.h"
#include "grammar/mutate/mutator.h"
#include "grammar/tree/operators.h"

// Past these sizes, varying takes away.
enum { MOST_SET_UP = 14, MOST_NODES = 90 };

// ---- The set-up that a statement needs ----

typedef struct {
  Arena *arena;
  Strings names;
} Needs;

static bool note_name(void *node, void *context) {
  Needs *needs = context;
  if (IS_NODE(node, source))
    PUSH(needs->arena, &needs->names, items, ((Source *)node)->name);
  else if (IS_NODE(node, statement))
    PUSH(needs->arena, &needs->names, items, ((Statement *)node)->name);
  else if (IS_NODE(node, foreign_key))
    PUSH(needs->arena, &needs->names, items, ((ForeignKey *)node)->table);
  return true;
}

// A write reaches the tables that refer to its own, though it never names them.
static void note_children(Needs *needs, const Case *seed) {
  FOR_EACH(statement, seed->statements, seed->n_statements) {
    if (has_foreign_key(*statement))
      tree_walk(*statement, note_name, needs);
  }
}

static bool is_of_partitions(const Statement *statement) {
  return statement->verb == VERB__CREATE_TABLE &&
         (statement->table->partitioning || statement->table->bound);
}

static bool is_needed(const Needs *needs, const Statement *statement) {
  const char *subject =
      statement->verb == VERB__RENAME_TABLE ? statement->new_name : object_name_of(statement);
  // Settings, collations, transactions and statistics may bear on anything. A partition is read
  // without being named.
  bool is_general = statement->verb == VERB__SET_OPTION ||
                    statement->verb == VERB__CREATE_COLLATION || is_of_partitions(statement);
  return statement->verb != VERB__SELECT &&
         (is_general || has_name(needs->names, subject) || !*subject || is_reserved_name(subject));
}

static bool is_load(const Statement *statement) {
  return statement->verb == VERB__INSERT && statement->select &&
         statement->select->cores[0]->n_rows;
}

// Takes the focus off the case, and all that it does not need.
static void keep_what_is_needed(Generator *g, Case *seed, const Statement *focus,
                                bool drops_writes) {
  Needs needs = {g->arena};
  tree_walk(focus, note_name, &needs);
  if (is_write(focus->verb))
    note_children(&needs, seed);
  for (size_t i = --seed->n_statements; i-- > 0;) {
    const Statement *statement = seed->statements[i];
    bool is_spare = drops_writes && is_write(statement->verb) && statement->is_checked;
    if (is_needed(&needs, statement) && !is_spare)
      tree_walk(statement, note_name, &needs);
    else
      REMOVE_AT(g->arena, seed, statements, i);
  }
}

// ---- New rows ----

// The few values that all the tables are filled from, so that rows meet each other and the query.
typedef struct {
  Generator *g;
  ExprList values;
} Stock;

static bool note_literal(void *node, void *context) {
  Stock *stock = context;
  if (IS_NODE(node, expr) && is_literal(((Expr *)node)->op))
    PUSH(stock->g->arena, &stock->values, items, node);
  return true;
}

static Stock stock_for(Generator *g, const Case *set_up, const Statement *focus) {
  Stock written = {g};
  tree_walk(focus, note_literal, &written);
  FOR_EACH(statement, set_up->statements, set_up->n_statements) {
    if (is_create((*statement)->verb))
      tree_walk(*statement, note_literal, &written);
  }
  Stock stock = {g};
  for (size_t left = choose_count(g, HOW_MUCH_STOCK); left; left--) {
    Alternative kind = choose(g, WHICH_STOCK);
    const ExprList *from =
        kind == STOCK_LOOKALIKE && stock.values.n_items ? &stock.values : &written.values;
    Expr *value = kind == STOCK_ANY || !from->n_items ? g->make->value(g, AFFINITY_NONE)
                                                      : from->items[below(g, from->n_items)];
    PUSH(g->arena, &stock.values, items,
         kind == STOCK_LOOKALIKE ? g->make->lookalike(g, value) : value);
  }
  if (chance(g, STOCK_HAS_LONG_VALUE))
    PUSH(g->arena, &stock.values, items, g->make->long_value(g));
  return stock;
}

static Row *row_from_stock(const Stock *stock, const Object *table) {
  Generator *g = stock->g;
  Row *row = g->make->row(g, table, NULL, 0);
  bool takes_anything = table->kind != OBJECT_RTREE &&
                        !(table->definition->table && table->definition->table->strict);
  Expr **cell = row->values;
  FOR_EACH(column, table->columns.items, table->columns.n_items) {
    if (column->is_generated || column->hidden)
      continue;
    // One row without a parent would fail the whole load.
    Alternative kind =
        g->make->referring_value(g, table, column, 0) ? CELL_ANY : choose(g, WHICH_CELL);
    const Expr *stocked = stock->values.items[below(g, stock->values.n_items)];
    if (kind == CELL_NULL)
      *cell = expr_of(g->arena, OP__NULL);
    else if (kind == CELL_FROM_STOCK &&
             (stocked->op == OP__INTEGER || (takes_anything && !column->is_rowid)))
      *cell = tree_clone(g->arena, stocked);
    cell++;
  }
  return row;
}

static void emit_rows_from_stock(const Stock *stock, const Object *table) {
  Generator *g = stock->g;
  Core *values = NODE(g->arena, core);
  for (size_t left = choose_count(g, HOW_MANY_STOCKED_ROWS); left; left--)
    PUSH(g->arena, values, rows, row_from_stock(stock, table));
  Statement *insert = statement_of(g->arena, VERB__INSERT, table->name);
  insert->write->conflict = CONFLICT__OR_IGNORE;
  insert->select = select_of(g->arena, values);
  if (values->n_rows)
    emit(g, insert);
}

// ---- The set-up ----

static bool loads_a_table(Generator *g, const Statement *statement) {
  const Object *table = catalog_relation(&g->catalog, statement->name);
  return is_load(statement) && table && stores_rows(table);
}

// One that is worth changing, or NULL.
static const Statement *some_set_up(Generator *g, const Case *set_up, bool refills) {
  const Statement *chosen = NULL;
  size_t seen = 0;
  FOR_EACH(statement, set_up->statements, set_up->n_statements) {
    bool is_refilled = refills && is_load(*statement) && !is_reserved_name((*statement)->name);
    if (!is_refilled && !below(g, ++seen))
      chosen = *statement;
  }
  return chosen;
}

// `stock` is NULL to keep the rows. `changed`, if there is one, is mutated or dropped.
static void emit_set_up(Generator *g, const Case *set_up, const Stock *stock,
                        const Statement *changed) {
  for (size_t i = 0; i < set_up->n_statements; i++) {
    Statement *statement = set_up->statements[i];
    if (stock && loads_a_table(g, statement)) {
      if (has_static_types(g))
        g->make->rows(g, catalog_relation(&g->catalog, statement->name));
      continue;
    }
    if (statement == changed && statement->verb != VERB__CREATE_TABLE &&
        (set_up->n_statements > MOST_SET_UP || !chance(g, CHANGE_RATHER_THAN_DROP)))
      continue;
    if (statement == changed && statement->verb == VERB__CREATE_INDEX && !has_static_types(g))
      vary_statement(g, statement, set_up);
    else if (statement == changed && !has_static_types(g))
      mutate_statement(g, statement, set_up);
    const Object *newest = g->catalog.newest;
    emit(g, statement);
    bool is_new_table = statement->verb != VERB__CREATE_TABLE_AS && is_create(statement->verb) &&
                        g->catalog.newest != newest && stores_rows(g->catalog.newest);
    if (stock && is_new_table && !has_static_types(g))
      emit_rows_from_stock(stock, g->catalog.newest);
  }
}

// ---- The variants ----

typedef struct {
  Generator *g;
  const Statement *focus;
  const Case *donor;
  bool tries_contexts;
} Variants;

// NULL if it is beyond mending.
static Statement *any_variant(const Variants *variants) {
  Generator *g = variants->g;
  Statement *variant = tree_clone(g->arena, variants->focus);
  for (size_t left = choose_count(g, HOW_MANY_VARIATIONS); left; left--) {
    bool is_large = tree_size(variant) > MOST_NODES;
    if (!is_large && variants->tries_contexts && chance(g, VARY_BY_CONTEXT) &&
        put_in_some_context(g, variant)) {
      if (chance(g, CONTEXT_IN_CONTEXT))
        put_in_some_context(g, variant);
      continue;
    }
    if (is_large || chance(g, VARY_BY_SIMPLIFYING))
      simplify_statement(g, variant);
    else
      vary_statement(g, variant, variants->donor);
    // The next variation needs a statement that binds.
    Catalog untouched = g->catalog;
    if (left > 1 && !settle_statement(g->arena, &untouched, g->dialect, variant))
      return NULL;
  }
  return variant;
}

// The mutator knows no types, so where they matter it has several tries. NULL if all fail.
static Statement *some_variant(const Variants *variants) {
  enum { TRIES = 6 };
  Generator *g = variants->g;
  if (!has_static_types(g))
    return any_variant(variants);
  for (int left = TRIES; left; left--) {
    Checkpoint before = generator_checkpoint(g);
    Statement *variant = any_variant(variants);
    Catalog untouched = g->catalog;
    if (variant && settle_statement(g->arena, &untouched, g->dialect, variant) &&
        is_well_typed(g, variant) && !tree_equal(variant, variants->focus))
      return variant;
    generator_roll_back(g, before);
  }
  return NULL;
}

// A write uses up the rows that the next variant needs, unless it is taken back.
static void emit_undone(Generator *g, Statement *variant) {
  bool undoes = variant && is_write(variant->verb) && !catalog_in_transaction(&g->catalog);
  if (undoes)
    emit(g, statement_of(g->arena, VERB__BEGIN, ""));
  emit_as_checked(g, variant);
  if (undoes)
    emit(g, statement_of(g->arena, VERB__ROLLBACK, ""));
}

// A write's damage may show only in another write or at a commit.
static void emit_beside_write(const Variants *variants) {
  Generator *g = variants->g;
  Alternative kind = choose(g, WHICH_SEQUEL);
  if (kind == SEQUEL_TRANSACTION && !catalog_in_transaction(&g->catalog))
    g->make->transaction(g);
  else if (kind == SEQUEL_UNDONE_VARIANT)
    emit_undone(g, some_variant(variants));
  else if (kind == SEQUEL_OTHER_WRITE)
    emit_as_checked(g, g->make->write(g, NULL));
  else
    emit_as_checked(g, some_variant(variants));
}

static Case *finish_with_variants(MutationOptions options, Generator *g, const Statement *focus,
                                  const Case *donor) {
  const Variants variants = {g, focus, donor, chance(g, VARYING_TRIES_CONTEXTS)};
  emit_as_checked(g, tree_clone(g->arena, focus));
  for (size_t left = random_between(&g->random, FEWEST_CHECKED, MOST_CHECKED); left; left--) {
    if (chance(g, VARYING_DRAWS_AFRESH))
      g->make->checked(g);
    else if (is_write(focus->verb))
      emit_beside_write(&variants);
    else
      emit_undone(g, some_variant(&variants));
  }
  return generator_finish(g, options.max_size);
}

// ---- The case ----

Case *vary_case(MutationOptions options, const Case *seed) {
  if (!is_query_or_write(seed->statements[seed->n_statements - 1]->verb))
    return mutate_case(options, seed);
  Generator generator = generator_start(options, seed);
  Generator *g = &generator;
  Case *set_up = tree_clone(g->arena, seed);
  Statement *focus = set_up->statements[set_up->n_statements - 1];
  keep_what_is_needed(g, set_up, focus, chance(g, VARYING_DROPS_WRITES));
  Stock stock = stock_for(g, set_up, focus);
  Alternative change = choose(g, WHICH_VARIED_SET_UP);
  if (change == VARYING_INDEXES_AN_EXPRESSION && !has_static_types(g))
    index_an_expression(g, set_up, focus);
  bool refills = chance(g, VARYING_REFILLS);
  emit_set_up(g, set_up, refills ? &stock : NULL,
              change == VARYING_CHANGES_SET_UP ? some_set_up(g, set_up, refills) : NULL);
  if (!some_table(g))
    g->make->table(g);
  if (change == VARYING_ADDS_SET_UP && g->script->n_statements < MOST_SET_UP)
    g->make->more_set_up(g, focus);
  return finish_with_variants(options, g, focus, seed);
}

Case *vary_last_statement(MutationOptions options, const Case *seed) {
  const Statement *focus = seed->statements[seed->n_statements - 1];
  if (!is_query_or_write(focus->verb))
    return build_on_case(options, seed);
  Generator generator = generator_start(options, seed);
  Generator *g = &generator;
  for (size_t i = 0; i + 1 < seed->n_statements; i++) {
    // Or each generation would repeat all the queries of those before.
    if (seed->statements[i]->verb != VERB__SELECT || !seed->is_generated)
      emit(g, tree_clone(g->arena, seed->statements[i]));
  }
  if (!some_table(g))
    g->make->table(g);
  return finish_with_variants(options, g, focus, seed);
}
