#include "grammar/reduce/details.h"

#include "grammar/bind/catalog.h"
#include "grammar/tree/functions.h"
#include "grammar/tree/nodes.h"
#include "grammar/tree/operators.h"
#include "grammar/tree/verbs.h"

#include <ctype.h>

typedef struct {
  Arena *arena;
  Words words;
  // The rows of the INSERT in hand, which are no query.
  const Core *listed_rows;
} Census;

static void note(Census *census, bool is_present, const char *word) {
  if (is_present)
    words_add(census->arena, &census->words, word);
}

// DROP_COLUMN gives "drop-column".
static void note_name(Census *census, bool is_present, const char *name) {
  char *word = arena_format(census->arena, "%s", is_present ? name : "");
  for (char *c = word; *c; c++)
    *c = (char)(*c == '_' ? '-' : tolower(*c));
  note(census, is_present, word);
}

// Reduction does not turn one name of a function into another.
static Fn usual_name_for(Fn fn) {
  static const Fn synonyms[][2] = {{FN__ifnull, FN__coalesce},  {FN__format, FN__printf},
                                   {FN__substring, FN__substr}, {FN__ceiling, FN__ceil},
                                   {FN__power, FN__pow},        {FN__string_agg, FN__group_concat}};
  FOR_EACH(pair, synonyms, COUNT_OF(synonyms)) {
    fn = fn == (*pair)[0] ? (*pair)[1] : fn;
  }
  return fn;
}

static void note_expr(Census *census, const Expr *expr) {
  Op op = expr->op;
  bool is_scalar_call = op == OP__CALL && !calls_aggregate_function(expr) &&
                        !function_has(expr->fn, FN_IS_UNLISTED | FN_IS_HINT);
  note(census, is_scalar_call, ENUM_NAME(fn, usual_name_for(expr->fn)));
  OperatorForm form = operator_of(op)->form;
  note_name(census, (form == FORM_INFIX || form == FORM_PREFIX) && !is_test(op), ENUM_NAME(op, op));
  note(census, op == OP__BETWEEN, "between");
  note(census, op == OP__CASE || op == OP__CASE_OF, "case");
  note(census, op == OP__RAISE, "raise");
  note(census, op == OP__TRUE || op == OP__FALSE, "true-or-false");
  note(census, op == OP__ISNULL || op == OP__NOTNULL || operator_has(op, OP_IS_NULL_SAFE), "is");
  note(census, op == OP__REAL, "real");
  note(census, op == OP__BLOB, "blob");
  note(census, op == OP__COLUMN && is_rowid_name(expr->name), "index");
}

static void note_core(Census *census, const Core *core) {
  note(census, core->n_group_by, "group-by");
  note(census, core->having, "having");
  note(census, core->n_rows && core != census->listed_rows, "values");
  note(census, core->n_from > 1, "join");
  note(census, core->compound != COMPOUND__UNION_ALL, "distinct-compound");
}

static void note_conflict(Census *census, Conflict conflict) {
  note_name(census, conflict != CONFLICT__UNSTATED, ENUM_NAME(conflict, conflict));
}

static void note_constraint(Census *census, const Constraint *constraint) {
  Constraint__Kind kind = constraint->kind;
  note(census, kind == CONSTRAINT__KIND__UNIQUE || kind == CONSTRAINT__KIND__PRIMARY_KEY, "index");
  note(census, kind == CONSTRAINT__KIND__CHECK, "check");
  note(census, kind == CONSTRAINT__KIND__NOT_NULL, "not-null");
  note(census, kind == CONSTRAINT__KIND__DEFAULT, "default");
  note(census, constraint->autoincrement, "autoincrement");
  note_conflict(census, constraint->conflict);
}

static void note_statement(Census *census, const Statement *statement) {
  Verb verb = statement->verb;
  bool has_word = verb == VERB__SELECT || verb == VERB__INSERT || verb == VERB__CREATE_TABLE ||
                  verb == VERB__CREATE_INDEX || verb == VERB__CREATE_VIEW ||
                  verb == VERB__CREATE_TRIGGER || verb == VERB__ATTACH || verb == VERB__PRAGMA;
  bool is_transaction = verb_traits(verb)->category == CATEGORY_TRANSACTION;
  note(census, is_transaction, "transaction");
  note_name(census, !has_word && !is_transaction, ENUM_NAME(verb, verb));
  note(census, verb == VERB__PRAGMA && statement->pragma != PRAGMA_ID__foreign_keys,
       ENUM_NAME(pragma_id, statement->pragma));
  note(census, verb == VERB__CREATE_INDEX, "index");
  note(census, statement->temporary, "temp");
  if (statement->write)
    note_conflict(census, statement->write->conflict);
  if (verb == VERB__INSERT && statement->select)
    census->listed_rows = statement->select->cores[0];
}

static bool note_node(void *node, void *context) {
  Census *census = context;
  if (IS_NODE(node, expr))
    note_expr(census, node);
  else if (IS_NODE(node, core))
    note_core(census, node);
  else if (IS_NODE(node, constraint))
    note_constraint(census, node);
  else if (IS_NODE(node, statement))
    note_statement(census, node);
  else if (IS_NODE(node, source))
    note(census, ((const Source *)node)->join == JOIN__FULL, "full-join");
  else if (IS_NODE(node, with))
    note(census, ((const With *)node)->recursive, "recursive");
  note(census, IS_NODE(node, frame), "frame");
  note(census, IS_NODE(node, ordering) && ((const Ordering *)node)->nulls, "nulls-order");
  return true;
}

Words details_of(Arena *arena, const Case *script) {
  Census census = {arena, constructs_of(arena, script)};
  tree_walk(script, note_node, &census);
  return census.words;
}
