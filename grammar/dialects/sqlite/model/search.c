// Which rows a full-text query keeps, and what highlight() marks in them: fts5.html.
#include "grammar/dialects/sqlite/model/search.h"

// Bytes of a column that a phrase has matched.
typedef struct {
  size_t column;
  size_t start;
  size_t end;
} Mark;

typedef struct {
  Model *model;
  const Range *range;
  const Context *context;
  Mark *marks;
  size_t n_marks;
  bool has_near;
} Reading;

static bool is_searchable(const Range *range) {
  ModuleOptions options = range && range->table ? module_options(range->table) : (ModuleOptions){0};
  return options.kind == FTS5 && options.tokenizer != TOKENIZER_OTHER &&
         !range->source->n_arguments;
}

bool is_modelled_search(const Expr *expr) {
  const Typed *first = expr->n_args ? typed(expr->args[0]) : NULL;
  bool is_highlight =
      expr->op == OP__CALL && same_name(called_name(expr), "highlight") && expr->n_args == 4;
  return (is_highlight || (expr->op == OP__MATCH && !expr->negated)) && first && first->column &&
         !same_name(first->column->name, "rank") && first->range->source &&
         is_searchable(first->range);
}

static bool phrase_starts_at(const Phrase *phrase, Words text, size_t position) {
  bool matches =
      position + phrase->words.n_items <= text.n_items && !(phrase->is_initial && position);
  for (size_t i = 0; matches && i < phrase->words.n_items; i++) {
    const Word *wanted = &phrase->words.items[i];
    const Word *word = &text.items[position + i];
    matches =
        (wanted->is_prefix ? word->length >= wanted->length : word->length == wanted->length) &&
        memcmp(word->bytes, wanted->bytes, wanted->length) == 0;
  }
  return matches;
}

// Whether each phrase ends no more than the distance before `last`, and starts no later.
static bool phrases_gather_at(Model *model, const Search *search, Words text, size_t last) {
  FOR_EACH(phrase, search->phrases, search->n_phrases) {
    size_t reach = search->n_phrases > 1 ? phrase->words.n_items + search->distance : 0;
    size_t start = last > reach ? last - reach : 0;
    spend(model, 1 + (last - start) / 4);
    while (start <= last && !phrase_starts_at(phrase, text, start))
      start++;
    if (start > last)
      return false;
  }
  return true;
}

static Value text_of_column(const Reading *reading, size_t column) {
  Value value =
      column_value(reading->range, &reading->range->columns.items[column], reading->context);
  return as_text(reading->model,
                 noting_invalid_text(reading->model, settled(reading->model, value)));
}

static bool find_phrases(Reading *reading, const Search *search) {
  ModuleOptions options = module_options(reading->range->table);
  size_t before = reading->n_marks;
  reading->has_near |= search->n_phrases > 1;
  for (size_t column = 0; column < reading->range->columns.n_items; column++) {
    bool is_read = (search->columns & ~options.unindexed) >> column & 1;
    Value text = is_read ? text_of_column(reading, column) : NULL_VALUE;
    Words words = is_null(text) ? (Words){0} : words_of(reading->model, options.tokenizer, text);
    for (size_t at = 0; at < words.n_items; at++) {
      if (!phrases_gather_at(reading->model, search, words, at))
        continue;
      const Word *last =
          &words.items[search->n_phrases > 1 ? at : at + search->phrases->words.n_items - 1];
      PUSH(reading->model->arena, reading, marks,
           ((Mark){column, words.items[at].offset, last->offset + last->length}));
    }
  }
  return reading->n_marks > before;
}

// Only the parts that make the row match leave marks.
static bool matches(Reading *reading, const Search *search) {
  if (search->kind == SEARCH_PHRASES)
    return find_phrases(reading, search);
  size_t before = reading->n_marks;
  bool left = matches(reading, search->left);
  bool right = matches(reading, search->right);
  bool holds =
      search->kind == SEARCH_OR ? left || right : left && right != (search->kind == SEARCH_NOT);
  reading->n_marks = holds ? reading->n_marks : before;
  return holds;
}

static bool is_found(Reading *reading, const Expr *match) {
  Model *model = reading->model;
  const Column *column = typed(match->args[0])->column;
  Value query = evaluate(model, match->args[1], reading->context);
  require_cover(model,
                query.type == VALUE_TEXT && context_of(reading->range->scope, reading->context)
                                                ->rows[index_of_range(reading->range)]);
  uint64_t columns =
      column->hidden ? UINT64_MAX : (uint64_t)1 << (column - reading->range->columns.items);
  return matches(
      reading, read_search(model, reading->range->table, noting_nul(model, query).bytes, columns));
}

Value search_row(Model *model, const Expr *match, const Context *context) {
  return integer_value(is_found(&(Reading){model, typed(match->args[0])->range, context}, match));
}

static bool is_marked(const Reading *reading, size_t column, size_t offset) {
  spend(reading->model, reading->n_marks / 8);
  FOR_EACH(mark, reading->marks, reading->n_marks) {
    if (mark->column == column && offset >= mark->start && offset < mark->end)
      return true;
  }
  return false;
}

// It goes by the one search that the whole WHERE consists of. Marks that overlap become one.
Value highlighted(Model *model, const Expr *call, const Context *context) {
  Reading reading = {model, typed(call->args[0])->range, context};
  const Scope *scope = reading.range->scope;
  const Expr *where = scope->core->where;
  Value *args = evaluate_all(model, call->args, call->n_args, context);
  require_cover(model, where && where->op == OP__MATCH && scope->n_ranges == 1 &&
                           !is_grouped(scope) && !scope->n_windows && is_found(&reading, where) &&
                           !reading.has_near && args[1].type == VALUE_INTEGER &&
                           args[2].type == VALUE_TEXT && args[3].type == VALUE_TEXT &&
                           (uint64_t)args[1].integer + 2 < reading.range->columns.n_items &&
                           args[1].integer >= 0);
  size_t column = (size_t)args[1].integer;
  Value text = text_of_column(&reading, column);
  Text out = {.arena = model->arena};
  bool was_marked = false;
  for (size_t at = 0; !is_null(text) && at <= text.length; at++) {
    if (is_marked(&reading, column, at) != was_marked)
      text_add(&out, args[(was_marked = !was_marked) ? 2 : 3].bytes);
    text_add_bytes(&out, text.bytes + at, at < text.length);
  }
  return is_null(text) ? text : text_value(model, text_string(&out));
}
