#include "grammar/dialects/postgres/kind.h"

#include "grammar/dialects/postgres/generate/productions.h"
#include "grammar/dialects/postgres/syntax/rules.h"
#include "grammar/dialects/postgres/types.h"
#include "grammar/tree/operators.h"

static const Function FUNCTIONS[FEATURE_PRAGMA - FEATURE_FUNCTION] = {
    [FN__abs] = {"a", FAMILY_CORE, 1, 1},
    [FN__array_append] = {"a", FAMILY_CORE, 2, 2},
    [FN__cardinality] = {"a", FAMILY_CORE, 1, 1},
    [FN__coalesce] = {"a", FAMILY_CORE, 1, ANY_NUMBER},
    [FN__date_trunc] = {"a", FAMILY_CORE, 2, 3},
    [FN__floor] = {"a", FAMILY_CORE, 1, 1},
    [FN__greatest] = {"a", FAMILY_CORE, 1, ANY_NUMBER},
    [FN__least] = {"a", FAMILY_CORE, 1, ANY_NUMBER},
    [FN__length] = {"a", FAMILY_CORE, 1, 2},
    [FN__lower] = {"a", FAMILY_CORE, 1, 1},
    [FN__max] = {"a", FAMILY_CORE, 1, 1},
    [FN__min] = {"a", FAMILY_CORE, 1, 1},
    [FN__nullif] = {"a", FAMILY_CORE, 2, 2},
    [FN__round] = {"ai", FAMILY_CORE, 1, 2},
    [FN__scale] = {"a", FAMILY_CORE, 1, 1},
    [FN__sign] = {"a", FAMILY_CORE, 1, 1},
    [FN__upper] = {"a", FAMILY_CORE, 1, 1},
    [FN__generate_series] = {"i", FAMILY_CORE, 2, 3, FN_RETURNS_SET},
    [FN__unnest] = {"a", FAMILY_CORE, 1, 1, FN_RETURNS_SET},

    [FN__array_agg] = {"a", FAMILY_AGGREGATE, 1, 1, FN_HEEDS_ROW_ORDER},
    [FN__avg] = {"a", FAMILY_AGGREGATE, 1, 1},
    [FN__bool_and] = {"a", FAMILY_AGGREGATE, 1, 1},
    [FN__bool_or] = {"a", FAMILY_AGGREGATE, 1, 1},
    [FN__count] = {"a", FAMILY_AGGREGATE, 0, 1},
    [FN__string_agg] = {"a", FAMILY_AGGREGATE, 2, 2, FN_HEEDS_ROW_ORDER},
    [FN__sum] = {"a", FAMILY_AGGREGATE, 1, 1},

    [FN__cume_dist] = {"a", FAMILY_WINDOW, 0, 0},
    [FN__dense_rank] = {"a", FAMILY_WINDOW, 0, 0},
    [FN__percent_rank] = {"a", FAMILY_WINDOW, 0, 0},
    [FN__rank] = {"a", FAMILY_WINDOW, 0, 0},
    [FN__row_number] = {"a", FAMILY_WINDOW, 0, 0, FN_HEEDS_ROW_ORDER},
    [FN__ntile] = {"i", FAMILY_WINDOW, 1, 1, FN_HEEDS_ROW_ORDER},
    [FN__lag] = {"aia", FAMILY_WINDOW, 1, 3, FN_HEEDS_ROW_ORDER},
    [FN__lead] = {"aia", FAMILY_WINDOW, 1, 3, FN_HEEDS_ROW_ORDER},
    [FN__first_value] = {"a", FAMILY_WINDOW, 1, 1, FN_HEEDS_ROW_ORDER | FN_PICKS_FROM_FRAME},
    [FN__last_value] = {"a", FAMILY_WINDOW, 1, 1, FN_HEEDS_ROW_ORDER | FN_PICKS_FROM_FRAME},
    [FN__nth_value] = {"ai", FAMILY_WINDOW, 2, 2, FN_HEEDS_ROW_ORDER | FN_PICKS_FROM_FRAME},

    // syntax/print_expr.c says what each of these is called here.
    [FN__planfuzz_fingerprint] = {"a", FAMILY_PROBE, 0, ANY_NUMBER},
    [FN__planfuzz_magnitude] = {"a", FAMILY_PROBE, 1, 1},
    [FN__planfuzz_malformed] = {"a", FAMILY_PROBE, 1, 1},
    [FN__total] = {"a", FAMILY_PROBE, 1, 1},
    [FN__typeof] = {"a", FAMILY_PROBE, 1, 1},

    [FN__unlisted_function] = {"a", FAMILY_VOLATILE, 0, ANY_NUMBER, FN_IS_UNLISTED},
    [FN__unlisted_scalar] = {"a", FAMILY_UNLISTED, 0, ANY_NUMBER, FN_IS_UNLISTED},
    [FN__unlisted_aggregate] = {"a", FAMILY_AGGREGATE, 0, ANY_NUMBER,
                                FN_IS_UNLISTED | FN_HEEDS_ROW_ORDER},
};

static bool has_verb(Verb verb) {
  switch (verb_traits(verb)->category) {
  case CATEGORY_QUERY:
  case CATEGORY_WRITE:
  case CATEGORY_TRANSACTION:
  case CATEGORY_OPTION:
  case CATEGORY_RAW: return true;
  case CATEGORY_CREATE: return verb != VERB__CREATE_VIRTUAL_TABLE && verb != VERB__CREATE_TRIGGER;
  case CATEGORY_DROP: return verb != VERB__DROP_TRIGGER;
  default: return verb == VERB__ANALYZE || verb == VERB__DROP_COLUMN;
  }
}

static bool has_operator(Op op) {
  return op != OP__BLOB && op != OP__GLOB && op != OP__MATCH && op != OP__RAISE &&
         !operator_has(op, OP_READS_JSON);
}

// The generator has no use for a unary plus: only the oracles write one, and it is not printed.
static Dialect of_release(int release) {
  Dialect dialect = FULL_DIALECT;
  FOR_EACH(fn, fn__descriptor.values, fn__descriptor.n_values) {
    if (!FUNCTIONS[fn->value].roles || FUNCTIONS[fn->value].family == FAMILY_PROBE)
      dialect_remove(&dialect, FEATURE_FUNCTION + fn->value);
  }
  dialect_remove(&dialect, FEATURE_OPERATOR + OP__PLUS);
  dialect_remove(&dialect, FEATURE_VERB + VERB__CREATE_TABLE_AS);
  dialect_remove(&dialect, FEATURE_FIXED_CLOCK);
  dialect_remove(&dialect, FEATURE_SEVERAL_UPSERTS);
  return dialect;
}

static void drop_foreign_fields(void *node) {
  if (IS_NODE(node, source)) {
    Source *source = node;
    source->indexed_by = "";
    source->not_indexed = false;
    source->n_arguments = 0;
  } else if (IS_NODE(node, write)) {
    Write *write = node;
    write->indexed_by = "";
    write->not_indexed = false;
    write->conflict = CONFLICT__UNSTATED;
  } else if (IS_NODE(node, table_def)) {
    ((TableDef *)node)->without_rowid = ((TableDef *)node)->strict = false;
  } else if (IS_NODE(node, constraint)) {
    Constraint *constraint = node;
    constraint->conflict = CONFLICT__UNSTATED;
    constraint->descending = constraint->autoincrement = false;
  }
}

static void keep_own_fields(Arena *arena, Statement *statement, const Statement *old) {
}

// Nearly any function or operator can raise an error for some value.
static ErrorKinds possible_errors(const Expr *expr) {
  return expr->n_args || expr->select ? ANY_ERROR : 0;
}

const DialectKind POSTGRES_DIALECT = {
    .id = DIALECT_ID__POSTGRES,
    .name = "postgres",
    .semantics = {.has_booleans = true,
                  .tables_keep_types = true,
                  .full_join_needs_equality = true,
                  .derives_collations = true,
                  .using_makes_columns = true,
                  .has_nan = true,
                  .has_single_precision = true,
                  .temporary_schema = "pg_temp"},
    .has_verb = has_verb,
    .has_operator = has_operator,
    .drop_foreign_fields = drop_foreign_fields,
    .of_release = of_release,
    .functions = FUNCTIONS,
    .errors_of_expr = possible_errors,
    .keep_own_fields = keep_own_fields,
    .spelling = &POSTGRES_SPELLING,
    .rules = &POSTGRES_RULES,
    .themes = &POSTGRES_THEMES,
    .productions = &POSTGRES_PRODUCTIONS,
};
