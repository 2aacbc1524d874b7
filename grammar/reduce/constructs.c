#include "grammar/reduce/constructs.h"

#include "grammar/base/text.h"
#include "grammar/bind/catalog.h"
#include "grammar/tree/functions.h"
#include "grammar/tree/nodes.h"
#include "grammar/tree/operators.h"

#include <ctype.h>
#include <string.h>

void words_add(Arena *arena, Words *words, const char *word) {
  size_t at = 0;
  while (at < words->n_items && strcmp(words->items[at], word) < 0)
    at++;
  if (at == words->n_items || strcmp(words->items[at], word) != 0)
    INSERT_AT(arena, words, items, at, word);
}

const char *words_join(Arena *arena, Words words) {
  Text text = {.arena = arena};
  for (size_t i = 0; i < words.n_items; i++) {
    text_add(&text, i ? " " : "");
    text_add(&text, words.items[i]);
  }
  return text_string(&text);
}

typedef struct {
  Arena *arena;
  Words words;
} Census;

static void note(Census *census, bool present, const char *word) {
  if (present)
    words_add(census->arena, &census->words, word);
}

// A name may hold anything, and outlives the case here.
static const char *as_word(const Census *census, const char *name) {
  char *word = arena_text(census->arena, name, strlen(name));
  for (char *c = word; *c; c++)
    *c = isalnum((unsigned char)*c) ? (char)tolower(*c) : '_';
  return word;
}

static const char *word_for_module(const Census *census, const Statement *statement) {
  if (statement->module == MODULE__unlisted_module)
    return as_word(census, statement->module_name);
  return statement->module == MODULE__fts5 ? "fts5" : "rtree";
}

static bool has_affinities(void) {
  return !DIALECT_KIND->semantics.tables_keep_types;
}

static void note_call(Census *census, const Expr *expr) {
  bool aggregates = calls_aggregate_function(expr);
  note(census, is_window_call(expr), "window");
  note(census, aggregates && !is_window_call(expr), "aggregate");
  note(census,
       aggregates && expr->fn != FN__unlisted_aggregate && expr->fn != FN__count &&
           expr->fn != FN__max && expr->fn != FN__min,
       ENUM_NAME(fn, expr->fn));
  note(census, function_has(expr->fn, FN_IS_UNLISTED), as_word(census, expr->name));
  note(census, yields_json(expr) && !function_has(expr->fn, FN_IS_UNLISTED), "json");
  note(census, expr->fn == FN__like || expr->fn == FN__glob, "pattern");
  note(census, function_has(expr->fn, FN_IS_HINT), "likelihood");
  note(census, function_has(expr->fn, FN_RETURNS_SET), "set-function");
  note(census, expr->call && expr->call->filter, "filter");
  note(census, expr->call && expr->call->distinct, "distinct-aggregate");
  note(census, expr->call && expr->call->n_order_by, "ordered-aggregate");
}

static void note_expr(Census *census, const Expr *expr) {
  const int64_t exact_limit = INT64_C(1) << 47;
  Op op = expr->op;
  note(census, op == OP__INTEGER && (expr->integer >= exact_limit || expr->integer <= -exact_limit),
       "large-integer");
  note(census, op == OP__ROW, "row-value");
  note(census, op == OP__IN_SELECT, "in-subquery");
  note(census, op == OP__IN_LIST, expr->n_args > 1 ? "in-list" : "empty-in");
  note(census, op == OP__EXISTS || op == OP__SUBQUERY, "subquery");
  note(census, op == OP__ANY_SELECT || op == OP__ALL_SELECT, "in-subquery");
  note(census, op == OP__ANY_OF || op == OP__ALL_OF, "any-of-array");
  note(census, operator_has(op, OP_LISTS_KEYS), "grouping-sets");
  note(census, op == OP__MINVALUE || op == OP__MAXVALUE, "unbounded-partition");
  note(census, op == OP__OR, "or");
  note(census, op == OP__LIKE || op == OP__GLOB, "pattern");
  note(census, op == OP__COLLATE, "collation");
  note(census, op == OP__CAST && has_affinities(), "affinity");
  note(census, op == OP__JSON_ARROW || op == OP__JSON_DOUBLE_ARROW, "json");
  if (op == OP__CALL)
    note_call(census, expr);
}

static void note_source(Census *census, const Source *source) {
  note(census, source->join == JOIN__LEFT, "left-join");
  note(census, join_traits(source->join)->keeps_right, "right-join");
  note(census, source->natural || source->n_using_columns, "using");
  note(census, source->select || source->n_nested, "derived-table");
  note(census, source->n_arguments, "table-function");
  note(census, source->lateral, "lateral");
}

static void note_statement(Census *census, const Statement *statement) {
  Verb verb = statement->verb;
  note(census, verb == VERB__CREATE_VIEW, "derived-table");
  note(census, verb == VERB__CREATE_VIRTUAL_TABLE, word_for_module(census, statement));
  note(census, verb == VERB__CREATE_TRIGGER, "trigger");
  note(census, is_alter(verb), "alter");
  note(census, verb == VERB__ATTACH, "attach");
  note(census, verb == VERB__OPEN, "file");
  note(census, verb == VERB__USE_CONNECTION, "second-connection");
  note(census, verb == VERB__PRAGMA && statement->pragma == PRAGMA_ID__encoding, "utf-16");
  note(census, statement->write && statement->write->n_upserts, "upsert");
  note(census, statement->write && statement->write->n_returning, "returning");
  note(census, statement->write && statement->write->n_from && !statement->write->n_merge_actions,
       "update-from");
  note(census, statement->table && statement->table->without_rowid, "without-rowid");
  note(census, statement->table && statement->table->strict, "strict");
  note(census, statement->table && statement->table->partitioning, "partitions");
  note(census, statement->write && statement->write->n_merge_actions, "merge");
  note(census, statement->index && statement->index->where, "partial-index");
  for (size_t i = 0; statement->index && i < statement->index->n_key; i++) {
    const Expr *key = without_collate(statement->index->key[i]->expr);
    note(census, key->op != OP__COLUMN && !is_literal(key->op), "expression-index");
  }
}

static bool note_node(void *node, void *context) {
  Census *census = context;
  if (IS_NODE(node, expr)) {
    note_expr(census, node);
  } else if (IS_NODE(node, source)) {
    note_source(census, node);
  } else if (IS_NODE(node, statement)) {
    note_statement(census, node);
  } else if (IS_NODE(node, core)) {
    const Core *core = node;
    note(census, core->distinct, "distinct");
    note(census, core->n_distinct_on, "distinct-on");
    note(census, core->n_group_by, "aggregate");
  } else if (IS_NODE(node, select)) {
    const Select *select = node;
    note(census, select->n_cores > 1, "compound");
    note(census, select->offset, "offset");
    note(census, select->with, "derived-table");
    note(census, select->n_order_by, "order");
    note(census, select->limit, "limit");
  } else if (IS_NODE(node, column_def)) {
    const ColumnDef *column = node;
    note(census,
         has_affinities() && *column->type &&
             !column_constraint(column, CONSTRAINT__KIND__PRIMARY_KEY),
         "affinity");
  } else if (IS_NODE(node, constraint)) {
    Constraint__Kind kind = ((const Constraint *)node)->kind;
    note(census, kind == CONSTRAINT__KIND__COLLATE, "collation");
    note(census, kind == CONSTRAINT__KIND__GENERATED, "generated-column");
    note(census, kind == CONSTRAINT__KIND__REFERENCES, "foreign-key");
  }
  return true;
}

Words constructs_of(Arena *arena, const Case *script) {
  Census census = {.arena = arena};
  tree_walk(script, note_node, &census);
  Verb tested =
      script->n_statements ? script->statements[script->n_statements - 1]->verb : VERB__SELECT;
  note(&census, tested != VERB__SELECT, "write");
  return census.words;
}
