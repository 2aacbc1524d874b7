// The syntax of a full-text query: fts5.html, "Full-text Query Syntax", and "Tokenizers".
#include "grammar/dialects/sqlite/model/search.h"

#include <ctype.h>
#include <stdlib.h>

// ---- Tokens ----

static bool is_token_byte(char byte) {
  return isalnum((unsigned char)byte) || (byte & 0x80);
}

Words words_of(Model *model, Tokenizer tokenizer, Value text) {
  enum { TRIGRAM = 3 };
  Words words = {0};
  char *folded = arena_text(model->arena, text.bytes, text.length);
  spend(model, text.length / 4);
  for (size_t i = 0; i < text.length; i++) {
    // The other two fold and sort characters by Unicode's tables.
    require_cover(model, tokenizer == TOKENIZER_ASCII || !(folded[i] & 0x80));
    folded[i] = (char)tolower((unsigned char)folded[i]);
  }
  for (size_t start = 0, end = 0; start < text.length;
       start = tokenizer == TOKENIZER_TRIGRAM ? start + 1 : end + 1) {
    for (end = start; tokenizer != TOKENIZER_TRIGRAM && is_token_byte(folded[end]);)
      end++;
    end = tokenizer == TOKENIZER_TRIGRAM ? start + TRIGRAM : end;
    if (end > start && end <= text.length)
      PUSH(model->arena, &words, items, ((Word){folded + start, start, end - start}));
  }
  return words;
}

// ---- Queries ----

// It gives up on a query that is malformed, which SQLite need not have got to.
typedef struct {
  Model *model;
  const Object *table;
  Tokenizer tokenizer;
  const char *at;
  size_t operands;
} Reader;

static bool accept(Reader *reader, char symbol) {
  reader->at += strspn(reader->at, " \t\r\n");
  bool is_next = *reader->at == symbol;
  reader->at += is_next && symbol;
  return is_next;
}

static size_t bareword_length(Reader *reader) {
  accept(reader, '\0');
  size_t length = 0;
  while (is_token_byte(reader->at[length]) || reader->at[length] == '_')
    length++;
  return length;
}

static bool is_at_word(Reader *reader, const char *word) {
  return bareword_length(reader) == strlen(word) && !strncmp(reader->at, word, strlen(word));
}

static bool accept_word(Reader *reader, const char *word) {
  bool is_next = is_at_word(reader, word);
  reader->at += is_next ? strlen(word) : 0;
  return is_next;
}

static bool is_at_string(Reader *reader) {
  return (bareword_length(reader) || *reader->at == '"') && !is_at_word(reader, "AND") &&
         !is_at_word(reader, "OR") && !is_at_word(reader, "NOT");
}

static Value read_string(Reader *reader) {
  require_cover(reader->model, is_at_string(reader));
  Text string = {.arena = reader->model->arena};
  text_add_bytes(&string, reader->at, bareword_length(reader));
  reader->at += string.length;
  for (bool is_quoted = !string.length; is_quoted; is_quoted = *reader->at == '"') {
    size_t length = strcspn(reader->at + 1, "\"");
    require_cover(reader->model, reader->at[length + 1]);
    text_add_bytes(&string, reader->at + 1, length + (reader->at[length + 2] == '"'));
    reader->at += length + 2;
  }
  return text_value(reader->model, text_string(&string));
}

// string [*] [+ string [*]]... No page says what a string without tokens does.
static Phrase read_phrase(Reader *reader) {
  Phrase phrase = {.is_initial = accept(reader, '^')};
  do {
    Words words = words_of(reader->model, reader->tokenizer, read_string(reader));
    require_cover(reader->model, words.n_items);
    words.items[words.n_items - 1].is_prefix = accept(reader, '*');
    for (size_t i = 0; i < words.n_items; i++)
      PUSH(reader->model->arena, &phrase.words, items, words.items[i]);
  } while (accept(reader, '+'));
  return phrase;
}

static uint64_t read_column(Reader *reader) {
  const Column *column = find_column(reader->table->columns, read_string(reader).bytes);
  require_cover(reader->model, column);
  return (uint64_t)1 << (column - reader->table->columns.items);
}

// [[-] (column | { column... }) :]
static uint64_t read_filter(Reader *reader) {
  Reader ahead = *reader;
  bool excludes = accept(reader, '-');
  bool is_list = accept(reader, '{');
  if (!excludes && !is_list &&
      !(is_at_string(&ahead) && (read_string(&ahead), accept(&ahead, ':'))))
    return UINT64_MAX;
  uint64_t columns = read_column(reader);
  while (is_list && !accept(reader, '}'))
    columns |= read_column(reader);
  require_cover(reader->model, accept(reader, ':'));
  return excludes ? ~columns : columns;
}

static Search *read_operation(Reader *reader, SearchKind kind, uint64_t columns);

// filter (phrase | NEAR ( phrase... [, distance] ) | ( query ))
static Search *read_operand(Reader *reader, uint64_t columns) {
  enum { USUAL_DISTANCE = 10, MOST_OPERANDS = 200 };
  Model *model = reader->model;
  require_cover(model, ++reader->operands < MOST_OPERANDS);
  columns &= read_filter(reader);
  Reader ahead = *reader;
  bool is_near = accept_word(&ahead, "NEAR") && accept(&ahead, '(');
  *reader = is_near ? ahead : *reader;
  Search *search =
      !is_near && accept(reader, '(') ? read_operation(reader, SEARCH_OR, columns) : NULL;
  if (search) {
    require_cover(model, accept(reader, ')'));
    return search;
  }
  search = arena_copy(model->arena,
                      &(Search){SEARCH_PHRASES, .columns = columns, .distance = USUAL_DISTANCE},
                      sizeof *search);
  do
    PUSH(model->arena, search, phrases, read_phrase(reader));
  while (is_near && is_at_string(reader));
  if (is_near && accept(reader, ','))
    search->distance = strtoul(read_string(reader).bytes, NULL, 10);
  require_cover(model, !is_near || accept(reader, ')'));
  return search;
}

static bool accept_operator(Reader *reader, SearchKind kind) {
  static const char *const words[] = {
      [SEARCH_OR] = "OR", [SEARCH_AND] = "AND", [SEARCH_NOT] = "NOT"};
  return kind == SEARCH_JUXTAPOSED
             ? is_at_string(reader) || (*reader->at && strchr("^-{", *reader->at))
             : accept_word(reader, words[kind]);
}

static Search *read_operation(Reader *reader, SearchKind kind, uint64_t columns) {
  if (kind == SEARCH_PHRASES)
    return read_operand(reader, columns);
  Search *search = read_operation(reader, kind + 1, columns);
  while (accept_operator(reader, kind)) {
    Search both = {kind, search, read_operation(reader, kind + 1, columns)};
    search = arena_copy(reader->model->arena, &both, sizeof both);
  }
  return search;
}

const Search *read_search(Model *model, const Object *table, const char *query, uint64_t columns) {
  Reader reader = {model, table, module_options(table).tokenizer, query};
  const Search *search = read_operation(&reader, SEARCH_OR, columns);
  require_cover(model, accept(&reader, '\0'));
  return search;
}
