// Whether some legal order of evaluation raises an error: excuse_of_error in arbiter.h.
//
// A plan may evaluate an expression on any row, before the filters that would have dropped it. An
// expression that fails excuses only an error of its own kind.
#include "harness/ambiguity/arbiter_parts.h"
#include "harness/subject/model.h"
#include "harness/subject/state.h"
#include "harness/subject/table_use.h"

// ---- What the model does not evaluate ----

static ErrorKinds errors_of_generated_columns(const TableDef *table) {
  ErrorKinds kinds = 0;
  FOR_EACH(column, table->columns, table->n_columns) {
    kinds |= errors_in_tree(column_constraint(*column, CONSTRAINT__KIND__GENERATED));
  }
  return kinds;
}

static ErrorKinds errors_of_statement(const Bound *bound) {
  return errors_in_tree(bound->statement) | errors_in_tree(bound->with);
}

static bool is_used(const Object *object, Strings tables) {
  return has_name(tables, is_relation(object) ? object->name : object->owner);
}

// Of the tables and views that the statement uses, and of their indexes and triggers.
static ErrorKinds errors_of_definitions(const Subject *subject) {
  Strings used = tables_used(subject, subject->sql);
  ErrorKinds kinds = 0;
  FOR_EACH_OBJECT(object, subject->catalog) {
    bool is_unknown = object->kind == OBJECT_UNKNOWN || object->kind == OBJECT_OPAQUE_PART;
    // The authorizer also lists the tables of triggers that cannot fire.
    ErrorKinds possible =
        object->kind == OBJECT_TRIGGER ? bounds_of_write(subject)->errors : ANY_ERROR;
    if (is_used(object, used))
      kinds |= is_unknown ? ANY_ERROR : errors_in_tree(object->definition) & possible;
  }
  return kinds;
}

static ErrorKinds errors_of_table(const Subject *subject, const Object *table, bool has_arguments) {
  if (table->kind == OBJECT_TABLE)
    return errors_of_generated_columns(table->definition->table);
  bool has_no_module = table->kind == OBJECT_FUNCTION || table->kind == OBJECT_VIEW ||
                       table->kind == OBJECT_STATISTICS;
  return has_no_module ? 0 : errors_of_module(subject, table, has_arguments);
}

static bool may_stand_for(const Typed *column, const Typed *other) {
  return other->expr.op == OP__COLUMN && (!column->range || !other->range || column->range->query ||
                                          other->range->query || column->column == other->column);
}

// Given `x = 'a' AND json(x)`, an engine may evaluate json('a'), though no row holds that value.
static ErrorKinds errors_with_constant_for(const Bound *bound, const Typed *column) {
  ErrorKinds kinds = 0;
  FOR_EACH(call, bound->exprs, bound->n_exprs) {
    Place place = (*call)->place;
    ErrorKinds own = errors_of_expr(&(*call)->expr);
    if (!own || (*call)->aggregates ||
        (place.clause == CLAUSE_RESULT && place.scope->query == bound->query))
      continue;
    FOR_EACH(other, bound->exprs, bound->n_exprs) {
      kinds |= may_stand_for(column, *other) && tree_contains(*call, *other) ? own : 0;
    }
  }
  return kinds;
}

static ErrorKinds errors_of_substitution(const Bound *bound) {
  ErrorKinds kinds = 0;
  FOR_EACH(node, bound->exprs, bound->n_exprs) {
    const Expr *test = &(*node)->expr;
    for (size_t side = 0;
         (test->op == OP__EQ || test->op == OP__IN_LIST) && test->n_args == 2 && side < 2; side++) {
      if (test->args[side]->op == OP__COLUMN && !typed(test->args[!side])->reads)
        kinds |= errors_with_constant_for(bound, typed(test->args[side]));
    }
  }
  return kinds;
}

static ErrorKinds unmodelled_errors(const Subject *subject, const Bound *bound) {
  const Vocabulary *vocabulary = subject->dialect.vocabulary;
  ErrorKinds kinds = 0;
  FOR_EACH(range, bound->ranges, bound->n_ranges) {
    if ((*range)->table)
      kinds |= errors_of_table(subject, (*range)->table, bound->has_table_arguments);
  }
  // An extension's function may raise any error, in the statement or in the schema.
  bool may_call_extension = vocabulary && vocabulary->has_extensions &&
                            (kinds | errors_of_statement(bound) |
                             (bound->query && !bound->target ? 0 : errors_of_definitions(subject)));
  if (may_call_extension || (vocabulary && vocabulary->replaces_core))
    return ANY_ERROR;
  return kinds | errors_of_substitution(bound);
}

// ---- What it does ----

static bool query_may_raise(const Subject *subject, const Bound *bound, ErrorKind kind) {
  return includes_error(unmodelled_errors(subject, bound), kind) ||
         (includes_error(errors_of_statement(bound), kind) &&
          includes_error(model_possible_errors(subject, bound), kind));
}

// The model does not evaluate all that an index holds, nor a trigger's query on every row.
static ErrorKinds errors_of_schema(const Subject *subject) {
  Strings used = tables_used(subject, subject->sql);
  ErrorKinds kinds = errors_of_definitions(subject);
  FOR_EACH_OBJECT(object, subject->catalog) {
    if (is_relation(object) && is_used(object, used))
      kinds |= errors_of_table(subject, object, true);
  }
  return kinds;
}

static bool write_may_raise(const Subject *subject, ErrorKind kind) {
  const Bound *bound = subject->bound;
  const Prediction *usual = prediction_of_statement(subject);
  bool is_foreseen = usual && !usual->answer.end && !usual->may_fail_otherwise;
  if (includes_error(errors_of_schema(subject) | unmodelled_errors(subject, bound), kind) ||
      (kind == ERROR_OTHER && !is_foreseen))
    return true;
  if (!includes_error(errors_of_statement(bound), kind))
    return false;
  // Which rows an upsert meets depends on those that the filters keep.
  const Write *write = subject->statement->write;
  FOR_EACH(upsert, write->upserts, write->n_upserts) {
    is_foreseen &= !write->n_returning && !includes_error(errors_in_tree(*upsert), kind);
  }
  if (!is_foreseen)
    return true;
  Prediction on_all_rows =
      predict_again(subject, &(Exploration){subject->progress->arena, .takes_any_row = true});
  return on_all_rows.answer.end || on_all_rows.failure ||
         includes_error(on_all_rows.answer.possible_errors, kind);
}

static Reason excuse_of_broken_constraint(const Subject *subject, ErrorKind kind) {
  if (!includes_error(bounds_of_write(subject)->errors, kind))
    return REASON_NONE;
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
  if (bound->error.kind)
    return REASON_PROBE_FAILED;
  if (!uses_only_sound_tables(subject))
    return REASON_DAMAGE;
  Verb verb = subject->statement->verb;
  // A query breaks a constraint only inside a module or a function.
  ErrorKind kind = answer->error_kind;
  if (verb == VERB__SELECT)
    return query_may_raise(subject, bound,
                           answer->breaks_constraint && kind != ERROR_MISMATCH ? ERROR_OTHER : kind)
               ? REASON_ERROR
               : REASON_NONE;
  bool may_be_of_limit =
      answer->error_kind == ERROR_MISMATCH &&
      includes_error(errors_in_tree(subject->statement) | errors_of_schema(subject),
                     ERROR_MISMATCH);
  if (answer->breaks_constraint && !may_be_of_limit)
    return excuse_of_broken_constraint(subject, answer->error_kind);
  return !is_write(verb) || write_may_raise(subject, answer->error_kind) ? REASON_ERROR
                                                                         : REASON_NONE;
}
