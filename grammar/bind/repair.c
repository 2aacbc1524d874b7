#include "grammar/bind/repair.h"

#include "grammar/base/text.h"
#include "grammar/bind/adapt.h"
#include "grammar/bind/bind.h"
#include "grammar/tree/nodes.h"
#include "grammar/tree/shape.h"
#include "grammar/tree/wire.h"

#include <string.h>

// Each attempt mends one error, and binds the statement again.
enum { MOST_ATTEMPTS = 40 };

typedef struct {
  Arena *arena;
  Dialect dialect;
  Catalog catalog;
  // Varies the choices from one attempt to the next.
  size_t attempt;
  bool is_hopeless;
} Repair;

// ---- Errors of binding ----

static size_t choose(const Repair *repair, const char *old_name, size_t count) {
  return (size_t)((hash_bytes(HASH_START, old_name, strlen(old_name)) >> 8) + repair->attempt) %
         count;
}

// A column of the same name is the likeliest to keep the meaning.
static void mend_column(Repair *repair, Expr *expr, const Scope *scope) {
  const char *name = without_collate(expr)->name;
  size_t count = scope ? scope->n_ranges : 0;
  const Range *range = count ? scope->ranges[choose(repair, expr->table, count)] : NULL;
  if (!range || !range->columns.n_items || repair->attempt > MOST_ATTEMPTS / 2) {
    *expr = (Expr)EXPR__INIT;
    return;
  }
  const Column *column = find_column(range->columns, name);
  if (!column)
    column = &range->columns.items[choose(repair, name, range->columns.n_items)];
  if (column->is_nameless) {
    *expr = (Expr)EXPR__INIT;
    return;
  }
  // Keys and generated columns allow no qualifier.
  bool qualifies = scope->query || count > 1 || range->needs_qualifier;
  *expr = *expr_column(repair->arena, qualifies ? range->name : "", column->name);
}

static char *some_table(const Repair *repair, const char *old_name) {
  size_t count = 0;
  FOR_EACH_OBJECT(object, &repair->catalog) {
    count += object->kind == OBJECT_TABLE;
  }
  size_t wanted = count ? choose(repair, old_name, count) : 0;
  FOR_EACH_OBJECT(object, &repair->catalog) {
    if (object->kind == OBJECT_TABLE && wanted-- == 0)
      return object->name;
  }
  return NULL;
}

// A statement that is beyond mending may be bound again, so it keeps a name.
static bool mend_table_name(const Repair *repair, char **slot) {
  char *table = some_table(repair, *slot);
  *slot = table ? table : *slot;
  return table != NULL;
}

// The old name stays as the alias, so that columns qualified by it still resolve.
static bool mend_source(Repair *repair, Source *source) {
  if (source->n_nested) {
    source->alias = "";
    return true;
  }
  source->alias = *source->alias ? source->alias : source->name;
  source->schema = "";
  source->n_arguments = source->n_columns = 0;
  return mend_table_name(repair, &source->name);
}

static void mend_width(Arena *arena, Select *select, size_t wanted) {
  for (size_t i = 0; i < select->n_cores; i++) {
    Core *core = select->cores[i];
    for (size_t j = 0; j < core->n_rows; j++) {
      while (core->rows[j]->n_values < wanted)
        APPEND(arena, core->rows[j], values, expr_of(arena, OP__NULL));
      core->rows[j]->n_values = wanted;
    }
    while (!core->n_rows && core->n_results < wanted)
      core_add_result(arena, core, expr_of(arena, OP__NULL), "");
    core->n_results = core->n_rows ? 0 : wanted;
    for (size_t j = 0; j < core->n_results; j++) {
      if (!core->results[j]->expr)
        core->results[j] = result_of(arena, expr_column(arena, "", ""), "");
    }
  }
}

static void mend_misplaced(Arena *arena, void *node) {
  if (IS_NODE(node, core)) {
    ((Core *)node)->having = NULL;
  } else if (IS_NODE(node, assignment)) {
    ((Assignment *)node)->n_columns = 1;
    ((Assignment *)node)->value = expr_of(arena, OP__NULL);
  } else {
    replace_by_operand(node);
  }
}

// Returns whether it changed anything.
static bool mend(Repair *repair, const BindError *error) {
  Arena *arena = repair->arena;
  Source *source = error->node;
  switch (error->kind) {
  case BIND_ERROR_NO_COLUMN: mend_column(repair, error->node, error->scope); return true;
  case BIND_ERROR_MISPLACED: mend_misplaced(arena, error->node); return true;
  case BIND_ERROR_ORDINAL: *(Expr *)error->node = *expr_integer(arena, 1); return true;
  case BIND_ERROR_NO_SOURCE: return mend_source(repair, source);
  case BIND_ERROR_JOIN:
    source->natural = false;
    source->n_using_columns = 0;
    source->on = NULL;
    return true;
  case BIND_ERROR_STAR:
    *(Result *)error->node = *result_of(arena, expr_column(arena, "", ""), "");
    return true;
  case BIND_ERROR_WIDTH:
    if (error->wanted)
      mend_width(arena, error->node, error->wanted);
    return error->wanted > 0;
  case BIND_ERROR_NO_INDEX: *error->slot = ""; return true;
  case BIND_ERROR_NO_TABLE: return mend_table_name(repair, error->slot);
  case BIND_ERROR_NO_SUCH_FIELD:
    if (error->table->columns.n_items)
      *error->slot =
          error->table->columns.items[repair->attempt % error->table->columns.n_items].name;
    return true;
  case BIND_ERROR_NAME_TAKEN:
    *error->slot = arena_format(arena, "%s%zu", *error->slot, repair->attempt);
    return true;
  default: return false;
  }
}

// The binding of the mended statement, or NULL if it is beyond mending.
static const Bound *mend_until_it_binds(Repair *repair, Statement *statement) {
  if (statement->n_parameters)
    inline_parameters(statement);
  repair->is_hopeless |=
      !adapt_to_dialect(repair->arena, &repair->catalog, repair->dialect, statement);
  for (; !repair->is_hopeless && repair->attempt < MOST_ATTEMPTS; repair->attempt++) {
    const Bound *bound =
        bind_statement(repair->arena, &repair->catalog, repair->dialect, statement);
    if (!bound->error.kind)
      return bound;
    repair->is_hopeless = !mend(repair, &bound->error);
  }
  return NULL;
}

static bool repair_statement(Arena *arena, Catalog *catalog, Dialect dialect,
                             Statement *statement) {
  Repair repair = {arena, dialect, *catalog, 0, false};
  const Bound *bound = mend_until_it_binds(&repair, statement);
  if (!bound)
    return false;
  if (repair.attempt)
    shape_fix(arena, statement);
  catalog_apply_bound(catalog, arena, statement, bound);
  return true;
}

// A mend can put a statement out of shape, and shaping it can bring a new error.
bool settle_statement(Arena *arena, Catalog *catalog, Dialect dialect, Statement *statement) {
  enum { MOST_ROUNDS = 4 };
  for (int round = 0; round < MOST_ROUNDS; round++) {
    shape_fix(arena, statement);
    Repair repair = {arena, dialect, *catalog, 0, false};
    const Bound *bound = mend_until_it_binds(&repair, statement);
    if (!bound)
      return false;
    if (!repair.attempt) {
      catalog_apply_bound(catalog, arena, statement, bound);
      return true;
    }
  }
  return false;
}

void repair_case(Arena *arena, Case *script, Dialect dialect) {
  Catalog catalog = {0};
  size_t kept = 0;
  for (size_t i = 0; i < script->n_statements; i++) {
    if (repair_statement(arena, &catalog, dialect, script->statements[i]))
      script->statements[kept++] = script->statements[i];
  }
  script->n_statements = kept;
}

bool dialect_has_syntax_of(Arena *arena, const Catalog *catalog, Dialect dialect,
                           const Statement *statement) {
  Statement *written = tree_clone(arena, statement);
  inline_parameters(written);
  Statement *adapted = tree_clone(arena, written);
  return adapt_to_dialect(arena, catalog, dialect, adapted) && tree_equal(written, adapted);
}

Case *case_from_fuzz_input(Arena *arena, const uint8_t *data, size_t size, Dialect dialect) {
  Case *script = size <= MAX_FUZZ_INPUT_BYTES ? case_unpack(arena, data, size) : NULL;
  if (!script || script->n_statements > MAX_FUZZ_STATEMENTS)
    return NULL;
  script->n_earlier = 0;
  repair_case(arena, script, dialect);
  return script;
}
