#include "grammar/dialects/sqlite/dialect_parts.h"
#include "grammar/dialects/sqlite/generate/productions.h"
#include "grammar/dialects/sqlite/releases.h"

static Dialect of_release(int release) {
  return sqlite_dialect(release, 0);
}

static bool has_verb(Verb verb) {
  return verb_traits(verb)->category != CATEGORY_OPTION;
}

// It has all that sql.proto had before there was a second dialect.
static bool has_operator(Op op) {
  return op <= OP__RAISE;
}

static void drop_foreign_fields(void *node) {
  if (IS_NODE(node, core)) {
    Core *core = node;
    core->n_distinct_on = 0;
    core->compound = core->compound > COMPOUND__EXCEPT ? COMPOUND__UNION_ALL : core->compound;
  } else if (IS_NODE(node, source)) {
    ((Source *)node)->lateral = ((Source *)node)->as_function = false;
  } else if (IS_NODE(node, write)) {
    ((Write *)node)->n_merge_actions = 0;
    ((Write *)node)->overrides = false;
  } else if (IS_NODE(node, table_def)) {
    ((TableDef *)node)->partitioning = NULL;
    ((TableDef *)node)->bound = NULL;
  } else if (IS_NODE(node, index_def)) {
    ((IndexDef *)node)->method = "";
    ((IndexDef *)node)->n_included = 0;
  }
}

const DialectKind SQLITE_DIALECT = {
    .id = DIALECT_ID__SQLITE,
    .name = "sqlite",
    .semantics = {.has_aliases_in_expressions = true,
                  .values_take_names = true,
                  .has_rowids = true,
                  .temporary_schema = "temp"},
    .has_verb = has_verb,
    .has_operator = has_operator,
    .drop_foreign_fields = drop_foreign_fields,
    .of_release = of_release,
    .functions = SQLITE_FUNCTIONS,
    .pragmas = SQLITE_PRAGMAS,
    .errors_of_expr = sqlite_errors_of_expr,
    .compare_text = compare_collated_text,
    .keep_own_fields = keep_sqlite_fields,
    .spelling = &SQLITE_SPELLING,
    .rules = &SQLITE_RULES,
    .themes = &SQLITE_THEMES,
    .productions = &SQLITE_PRODUCTIONS,
};
