// Whether some legal order of evaluation raises an error: excuse_of_error in arbiter.h.
//
// A plan may evaluate an expression on any row, before the filters that would have dropped it. An
// expression that fails excuses only an error of its own kind.
#include "grammar/bind/modules.h"
#include "harness/ambiguity/arbiter.h"
#include "harness/ambiguity/legal_answers.h"
#include "harness/session/modelling.h"
#include "harness/session/state.h"

// ---- What the model does not evaluate ----

static ErrorKinds errors_of_generated_columns(const TableDef *table) {
  ErrorKinds kinds = 0;
  FOR_EACH(column, table->columns, table->n_columns) {
    kinds |= errors_in_tree(column_constraint(*column, CONSTRAINT__KIND__GENERATED));
  }
  return kinds;
}

// A module may refuse a search or a row. One that takes its rows from elsewhere may pass on any
// error, and so may one of an extension's.
static ErrorKinds errors_of_table(const Object *table, bool has_arguments) {
  const Statement *create = table->definition;
  if (table->kind == OBJECT_TABLE)
    return errors_of_generated_columns(create->table);
  if (table->kind == OBJECT_FUNCTION || table->kind == OBJECT_VIEW)
    return 0;
  if (is_modelled_table(table))
    return has_arguments ? ERROR_BIT(ERROR_OTHER) : 0;
  bool is_sqlites_own = is_virtual_table(table) && (create->module != MODULE__unlisted_module ||
                                                    same_name(create->module_name, "geopoly") ||
                                                    same_name(create->module_name, "fts5vocab"));
  return is_sqlites_own && !has_module_option(table, "content") ? ERROR_BIT(ERROR_OTHER)
                                                                : ANY_ERROR;
}

// Given `x = 'a' AND json(x)`, SQLite may evaluate json('a'), though no row holds that value.
static ErrorKinds errors_of_substitution(const Bound *bound) {
  bool has_equality = false;
  ErrorKinds kinds = 0;
  FOR_EACH(node, bound->exprs, bound->n_exprs) {
    const Expr *expr = &(*node)->expr;
    Place place = (*node)->place;
    has_equality |= (expr->op == OP__EQ || expr->op == OP__IN_LIST) && expr->n_args == 2 &&
                    !typed(expr->args[0])->reads != !typed(expr->args[1])->reads;
    bool is_final = place.clause == CLAUSE_RESULT && place.scope->query == bound->query;
    if ((*node)->reads && !is_final && !(*node)->aggregates)
      kinds |= errors_of_expr(expr);
  }
  return has_equality ? kinds : 0;
}

static ErrorKinds unmodelled_errors(const Subject *subject, const Bound *bound) {
  const Vocabulary *vocabulary = subject->dialect.vocabulary;
  ErrorKinds kinds = vocabulary && vocabulary->replaces_core ? ANY_ERROR : 0;
  FOR_EACH(range, bound->ranges, bound->n_ranges) {
    kinds |= (*range)->table ? errors_of_table((*range)->table, bound->has_table_arguments) : 0;
  }
  return kinds | errors_of_substitution(bound);
}

// ---- What it does ----

static ErrorKinds errors_of_statement(const Bound *bound) {
  ErrorKinds kinds = errors_in_tree(bound->statement) | errors_in_tree(bound->with);
  FOR_EACH(range, bound->ranges, bound->n_ranges) {
    kinds |=
        (*range)->table && (*range)->table->kind == OBJECT_FUNCTION ? ERROR_BIT(ERROR_JSON) : 0;
  }
  return kinds;
}

static bool query_may_raise(const Subject *subject, const Bound *bound, ErrorKind kind) {
  return includes_error(unmodelled_errors(subject, bound), kind) ||
         (includes_error(errors_of_statement(bound), kind) &&
          includes_error(model_possible_errors(subject, bound), kind));
}

// The model does not evaluate all that an index holds, nor a trigger's query on every row.
static ErrorKinds errors_of_schema(const Catalog *catalog) {
  bool has_triggers = catalog_has_kind(catalog, OBJECT_TRIGGER);
  ErrorKinds kinds = 0;
  FOR_EACH_OBJECT(object, catalog) {
    if (object->kind == OBJECT_UNKNOWN || object->kind == OBJECT_OPAQUE_PART)
      return ANY_ERROR;
    kinds |= errors_in_tree(object->definition);
    kinds |= has_triggers && is_relation(object) ? errors_of_table(object, true) : 0;
  }
  return has_triggers ? kinds | ERROR_BIT(ERROR_JSON) : kinds;
}

static bool write_may_raise(const Subject *subject, ErrorKind kind) {
  const Bound *bound = subject->bound;
  const Prediction *usual = prediction_of_statement(subject);
  bool is_foreseen = usual && !usual->answer.end && !usual->may_fail_otherwise;
  if (includes_error(errors_of_schema(subject->catalog) | unmodelled_errors(subject, bound),
                     kind) ||
      (kind == ERROR_OTHER && !is_foreseen))
    return true;
  if (!includes_error(errors_of_statement(bound), kind))
    return false;
  if (!is_foreseen || subject->statement->write->n_upserts)
    return true;
  Prediction on_all_rows =
      predict_again(subject, &(Exploration){subject->progress->arena, .takes_any_row = true});
  return on_all_rows.answer.end || on_all_rows.failure ||
         includes_error(on_all_rows.answer.possible_errors, kind);
}

static Reason excuse_of_broken_constraint(const Subject *subject) {
  Admission admission = model_admits_write(subject, &(WriteOutcome){.has_failed = true}).admission;
  return admission == ROWS_REFUSED    ? REASON_NONE
         : admission == ROWS_ADMITTED ? REASON_WRITE_ORDER
                                      : REASON_NOT_MODELLED;
}

Reason excuse_of_error(const Subject *subject, const Side *failed) {
  const Answer *answer = &failed->answer;
  if (answer->status != STATUS_FAILED || answer->error_kind == ERROR_DENIED)
    return answer->status == STATUS_OVER_BUDGET ? REASON_BUDGET : REASON_ERROR;
  const Bound *bound = bind_side(subject, failed);
  if (bound->fault.kind)
    return REASON_PROBE_FAILED;
  if (!uses_only_sound_tables(subject))
    return REASON_UNSAFE_PRAGMA;
  Verb verb = subject->statement->verb;
  if (verb == VERB__SELECT)
    return query_may_raise(subject, bound, answer->error_kind) ? REASON_ERROR : REASON_NONE;
  bool may_be_of_limit =
      answer->error_kind == ERROR_MISMATCH &&
      includes_error(errors_in_tree(subject->statement) | errors_of_schema(subject->catalog),
                     ERROR_MISMATCH);
  if (answer->breaks_constraint && !may_be_of_limit)
    return excuse_of_broken_constraint(subject);
  return !is_write(verb) || write_may_raise(subject, answer->error_kind) ? REASON_ERROR
                                                                         : REASON_NONE;
}
