#include "harness/triage/changed/origin.h"

#include "grammar/tree/nodes.h"
#include "harness/isolate/process.h"
#include "harness/triage/inherited.h"
#include "harness/triage/reduce.h"

#include <stdlib.h>

typedef struct {
  Arena *arena;
  SessionOptions options;
  double deadline_s;
} Trace;

static bool is_late(const Trace *trace) {
  return own_cpu_seconds() > trace->deadline_s;
}

// ---- Cases ----

typedef struct {
  Arena *arena;
  ExprList list;
} Collector;

static bool collect(void *node, void *context) {
  Collector *collector = context;
  if (IS_NODE(node, expr))
    PUSH(collector->arena, &collector->list, items, node);
  return true;
}

// Each comes before its operands.
static ExprList exprs_of(Arena *arena, const void *node) {
  Collector collector = {arena};
  tree_walk(node, collect, &collector);
  return collector.list;
}

static bool is_literal(const Expr *expr) {
  return !expr->n_args && !expr->select && expr->op != OP__COLUMN && expr->op != OP__CALL;
}

typedef struct {
  Arena *arena;
  const Expr *old;
  const Expr *replacement;
} Substitution;

static void *substitute(const void *node, void *context) {
  const Substitution *what = context;
  return IS_NODE(node, expr) && tree_equal(node, what->old)
             ? tree_clone(what->arena, what->replacement)
             : NULL;
}

// Wherever the case has one that is written alike.
static Case *with_value_for(Arena *arena, const Case *script, const Expr *old, const Value *value) {
  return tree_rewrite(arena, script, substitute,
                      &(Substitution){arena, old, value_to_expr(arena, value)});
}

static Statement *query_for(Arena *arena, const Expr *expr) {
  Statement *query = statement_of(arena, VERB__SELECT, "");
  query->select = select_value(arena, expr, "");
  return query;
}

// ---- Asking ----

// How the two engines differ on the expression by itself, or NULL.
static const Finding *difference_in(const Trace *trace, const Expr *expr) {
  Case *script = NODE(trace->arena, case);
  APPEND(trace->arena, script, statements, query_for(trace->arena, expr));
  SessionOptions options = trace->options;
  options.database_file = NULL;
  return difference_from_base(trace->arena, &options, script);
}

// To the last statement or, if it is not NULL, to the query `then`.
static Answer answer_of_base(const Trace *trace, const Case *script, const char *then) {
  Session *session = session_open(&(SessionOptions){.engine = trace->options.base,
                                                    .budget = trace->options.budget,
                                                    .database_file = trace->options.database_file});
  FOR_EACH(statement, script->statements, script->n_statements) {
    session_replay(session, *statement, NULL);
  }
  Answer answer = answer_copy(trace->arena, then ? session_ask(session, trace->arena, then)
                                                 : session_outcome(session)->answer);
  session_close(session);
  return answer;
}

// ---- Values in the place of expressions ----

static const Finding *if_in_manner(const Trace *trace, const Case *script, Manners manner) {
  const Finding *found = run_case(trace->arena, &trace->options, script, NULL);
  return found && !is_timeout(found) && (manners_of(trace->arena, found) & manner) ? found : NULL;
}

// What the expression first gives in the query, or by itself if the statement is none.
static Rows values_of(const Trace *trace, const Case *script, const Expr *expr) {
  Case *asking = tree_clone(trace->arena, script);
  Statement **last = &asking->statements[asking->n_statements - 1];
  Statement *query = query_for(trace->arena, expr);
  if ((*last)->verb == VERB__SELECT) {
    query->select->cores[0]->from = (*last)->select->cores[0]->from;
    query->select->cores[0]->n_from = (*last)->select->cores[0]->n_from;
  }
  *last = query;
  return answer_of_base(trace, asking, NULL).rows;
}

static const Finding *with_value_in_place(const Trace *trace, const Case *script, const Expr *expr,
                                          Manners manner) {
  Arena *arena = trace->arena;
  ExprList values = {0};
  Rows computed = values_of(trace, script, expr);
  if (computed.count)
    PUSH(arena, &values, items, value_to_expr(arena, computed.values));
  // A write's columns have the values that the script stores.
  if (!computed.count && expr->op == OP__COLUMN)
    values = exprs_of(arena, script);
  const Finding *found = NULL;
  for (size_t i = 0; !found && i < values.n_items && !is_late(trace); i++) {
    const Expr *value = values.items[i];
    if (computed.count ? tree_size(value) < tree_size(expr) || expr->op == OP__COLUMN
                       : is_literal(value))
      found = if_in_manner(trace, tree_with(arena, script, expr, value), manner);
  }
  return found;
}

// Reduction knows no values, so it cannot make `f(avg(a))` into `f(0.5)`.
static const Finding *reduced(const Trace *trace, const Finding *finding, Manners manner) {
  finding =
      finding_reduce_in_manner(trace->arena, &trace->options, finding, manner, trace->deadline_s);
  const Case *script = finding->script;
  ExprList exprs = exprs_of(trace->arena, script->statements[script->n_statements - 1]);
  FOR_EACH(expr, exprs.items, exprs.n_items) {
    const Finding *plainer = is_literal(*expr) || is_late(trace)
                                 ? NULL
                                 : with_value_in_place(trace, script, *expr, manner);
    if (plainer)
      return reduced(trace, plainer, manner);
  }
  return finding;
}

// ---- Expressions that explain the whole ----

// The query that shows what a write has done. NULL if the statement's own answer differs.
static const char *query_after_write(const Mismatch *mismatch) {
  bool has_write = false;
  FOR_EACH(line, mismatch->lines, mismatch->n_lines) {
    has_write |= line->kind == REPRO_WRITE;
    if (has_write && line->kind == REPRO_FIRST_QUERY)
      return line->sql;
  }
  return NULL;
}

// Whether the base gives `whole` once the expression has the value that `part` holds.
static bool leads_to(const Trace *trace, const Finding *finding, const Expr *expr,
                     const Answer *part, const Answer *whole) {
  if (part->rows.count != 1)
    return false;
  Answer answer =
      answer_of_base(trace, with_value_for(trace->arena, finding->script, expr, part->rows.values),
                     query_after_write(&finding->mismatch));
  return answers_match(trace->arena, &answer, whole, finding->mismatch.ordered);
}

static bool explains(const Trace *trace, const Finding *inner, const Expr *expr,
                     const Finding *finding) {
  const Mismatch *part = &inner->mismatch, *whole = &finding->mismatch;
  if (is_error(inner))
    return strcmp(part->first.message, whole->first.message) == 0;
  return leads_to(trace, finding, expr, &part->first, &whole->first) &&
         leads_to(trace, finding, expr, &part->second, &whole->second);
}

// The innermost one that explains the finding, by itself or as SQL converts it. NULL if none does.
static const Finding *inner_difference(const Trace *trace, const Finding *finding) {
  static const char *const conversions[] = {NULL, "TEXT", "REAL", "INTEGER", "NUMERIC"};
  ExprList exprs = exprs_of(trace->arena, finding->script);
  for (size_t i = exprs.n_items; i-- > 0 && !is_late(trace);) {
    const Expr *expr = exprs.items[i];
    FOR_EACH(type, conversions, COUNT_OF(conversions)) {
      const Finding *inner =
          difference_in(trace, *type ? expr_cast(trace->arena, expr, *type) : expr);
      if (inner && !is_timeout(inner) && explains(trace, inner, expr, finding))
        return inner;
    }
  }
  return NULL;
}

static bool spells(const Answer *answer, const char *numeral) {
  const Value *value = answer->rows.values;
  return answer->rows.count && value->type == VALUE_TEXT && strcmp(value->bytes, numeral) == 0;
}

// Either spelling may be the one that has all the real's digits.
static const Finding *conversion_to(const Trace *trace, const char *now, const char *before) {
  const char *const spellings[] = {now, before};
  FOR_EACH(spelling, spellings, COUNT_OF(spellings)) {
    const Value real = {VALUE_REAL, .real = strtod(*spelling, NULL)};
    const Finding *found =
        difference_in(trace, expr_cast(trace->arena, value_to_expr(trace->arena, &real), "TEXT"));
    if (found && spells(&found->mismatch.first, now) && spells(&found->mismatch.second, before))
      return found;
  }
  return NULL;
}

// If all that differs is numbers in text, and each is spelt as its engine converts one real, then
// that conversion is the origin. It takes no reduction, and no expression need hold the real.
static const Finding *conversion_of_reals(const Trace *trace, const Finding *finding) {
  Numerals numerals = differing_numerals(trace->arena, finding);
  const Finding *found = NULL;
  for (size_t i = 0; i < numerals.now.n_items && (found || !i); i++)
    found = conversion_to(trace, numerals.now.items[i], numerals.before.items[i]);
  return found;
}

const Finding *origin_of_difference(Arena *arena, const SessionOptions *options,
                                    const Finding *finding, Manners manner, double deadline_s) {
  Trace trace = {arena, options_for_replay(options), deadline_s};
  const Finding *conversion = conversion_of_reals(&trace, finding);
  if (conversion)
    return conversion;
  finding = reduced(&trace, finding, manner);
  const Finding *inner = inner_difference(&trace, finding);
  if (inner) {
    trace.options.database_file = NULL;
    finding = reduced(&trace, inner, first_manner(manners_of(arena, inner)));
  }
  conversion = conversion_of_reals(&trace, finding);
  return conversion ? conversion : finding;
}
