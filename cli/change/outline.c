#include "cli/change/outline.h"

#include <ctype.h>
#include <stdlib.h>

// ---- Tokens ----

static bool is_in_word(char c) {
  return isalnum((unsigned char)c) || c == '_';
}

CodeToken token_at(const char *code) {
  const char *start = code + (*code == ' '), *end = start + (*start != '\0');
  if (*start == '"' || *start == '\'') {
    while (*end && *end != *start)
      end += *end == '\\' && end[1] ? 2 : 1;
    end += *end != '\0';
  }
  while (is_in_word(*start) && is_in_word(*end))
    end++;
  return (CodeToken){start, (size_t)(end - start)};
}

static bool is_name(CodeToken token) {
  return token.length && is_in_word(*token.start) && !isdigit((unsigned char)*token.start);
}

static int compare_with_name(CodeToken token, const char *name) {
  int order = strncmp(token.start, name, token.length);
  return order ? order : -(name[token.length] != '\0');
}

static bool is_word(CodeToken token, const char *word) {
  return compare_with_name(token, word) == 0;
}

static const char *code_of(Arena *arena, const char *text, bool *is_in_comment) {
  char *code = arena_take(arena, strlen(text) + 1), *end = code;
  bool has_gap = false;
  while (*text && (*is_in_comment || strncmp(text, "//", 2) != 0)) {
    bool is_edge =
        text[0] == (*is_in_comment ? '*' : '/') && text[1] == (*is_in_comment ? '/' : '*');
    if (is_edge || *is_in_comment || isspace((unsigned char)*text)) {
      *is_in_comment ^= is_edge;
      text += 1 + is_edge;
      has_gap = end > code;
      continue;
    }
    size_t length = token_at(text).length;
    if (has_gap)
      *end++ = ' ';
    end = mempcpy(end, text, length);
    text += length;
    has_gap = false;
  }
  *end = '\0';
  return code;
}

// ---- Definitions ----

// One that is being read. Only the tokens at its own depth count.
typedef struct {
  bool is_open;
  size_t first;
  int depth;
  // Its name if it turns out a function, and if it turns out a variable.
  CodeToken called;
  CodeToken variable;
  bool is_pointer_to_function;
  bool has_value;
  bool has_body;
} Declaration;

enum { DEEPEST_IF = 64 };

typedef struct {
  Arena *arena;
  Outline *outline;
  size_t line;
  int depth;
  CodeToken previous;
  // At the level of the file, and a static one within a function.
  Declaration outer, inner;
  // The depth at each #if that is open. Both of its sides may open the same block.
  int depths_at_if[DEEPEST_IF];
  size_t n_ifs;
  // The latest line ends in a backslash, as part of a directive. A #define has this name.
  bool is_in_directive;
  CodeToken macro;
  size_t macro_first;
} Reader;

static void define(Reader *reader, CodeToken name, DefinitionKind kind, size_t first) {
  if (name.length)
    PUSH(reader->arena, reader->outline, definitions,
         ((Definition){arena_text(reader->arena, name.start, name.length), kind, first,
                       reader->line + 1}));
}

static void read_declarator(Declaration *declaration, CodeToken previous, CodeToken token) {
  char mark = *token.start;
  if (mark == '(' && *token_at(token.start + 1).start == '*')
    declaration->is_pointer_to_function = true;
  else if (mark == '(' && is_name(previous))
    declaration->called = previous;
  bool ends_name =
      mark == '[' || mark == '=' || (mark == ')' && declaration->is_pointer_to_function);
  if (ends_name && is_name(previous) && !declaration->variable.length)
    declaration->variable = previous;
  declaration->has_value = mark == '=';
  declaration->has_body = mark == '{' && previous.length && *previous.start == ')';
}

static void read_token(Reader *reader, CodeToken token) {
  char mark = *token.start;
  Declaration *outer = &reader->outer;
  Declaration *current = outer->has_body ? &reader->inner : outer;
  reader->depth -= mark == '}' && reader->depth;
  if (!current->is_open && (current == outer ? mark != '}' : is_word(token, "static")))
    *current = (Declaration){true, reader->line, reader->depth};
  if (outer->has_body && mark == '}' && !reader->depth) {
    define(reader, outer->called, DEFINES_FUNCTION, outer->first);
    reader->outer = reader->inner = (Declaration){0};
  } else if (current->is_open && current->depth == reader->depth && mark == ';') {
    if (current->has_value)
      define(reader, current->variable, DEFINES_TABLE, current->first);
    *current = (Declaration){0};
  } else if (current->is_open && current->depth == reader->depth && !current->has_value) {
    read_declarator(current, reader->previous, token);
  }
  reader->depth += mark == '{';
  reader->previous = token;
}

static void begin_directive(Reader *reader, const char *code) {
  CodeToken word = token_at(code + 1);
  reader->macro = is_word(word, "define") ? token_at(word.start + word.length) : (CodeToken){0};
  reader->macro_first = reader->line;
  if (strncmp(word.start, "if", 2) == 0)
    reader->depths_at_if[reader->n_ifs++ % DEEPEST_IF] = reader->depth;
  else if (reader->n_ifs && strncmp(word.start, "el", 2) == 0)
    reader->depth = reader->depths_at_if[(reader->n_ifs - 1) % DEEPEST_IF];
  else if (reader->n_ifs && is_word(word, "endif"))
    reader->n_ifs--;
}

static void read_line(Reader *reader, OutlineLine *line) {
  line->depth = line->least_depth = reader->depth;
  if (*line->code == '#' || reader->is_in_directive) {
    if (!reader->is_in_directive)
      begin_directive(reader, line->code);
    reader->is_in_directive = has_suffix(reader->outline->map.lines[reader->line].text, "\\");
    if (!reader->is_in_directive)
      define(reader, reader->macro, DEFINES_MACRO, reader->macro_first);
  } else if (strncmp(line->code, "extern \"C\"", strlen("extern \"C\"")) != 0) {
    FOR_EACH_TOKEN(token, line->code) {
      read_token(reader, token);
      line->least_depth = reader->depth < line->least_depth ? reader->depth : line->least_depth;
    }
  }
}

static int compare_definitions(const void *left, const void *right) {
  const Definition *a = left, *b = right;
  int order = strcmp(a->name, b->name);
  return order ? order : (a->first > b->first) - (a->first < b->first);
}

static void assign_lines(Outline *outline) {
  FOR_EACH(definition, outline->definitions, outline->n_definitions) {
    for (size_t i = definition->first; i < definition->end; i++) {
      OutlineLine *line = &outline->lines[i];
      if (definition->kind == DEFINES_FUNCTION)
        line->function = definition;
      if (!line->definition || definition->kind > line->definition->kind)
        line->definition = definition;
    }
  }
}

Outline outline_of(Arena *arena, SourceMap map) {
  Outline outline = {map, NEW_ARRAY(arena, OutlineLine, map.n_lines)};
  Reader reader = {arena, &outline};
  for (bool is_in_comment = false; reader.line < map.n_lines; reader.line++) {
    outline.lines[reader.line].code = code_of(arena, map.lines[reader.line].text, &is_in_comment);
    read_line(&reader, &outline.lines[reader.line]);
  }
  if (outline.n_definitions)
    qsort(outline.definitions, outline.n_definitions, sizeof(Definition), compare_definitions);
  assign_lines(&outline);
  return outline;
}

Definitions definitions_named(const Outline *outline, CodeToken name) {
  size_t low = 0, high = is_name(name) ? outline->n_definitions : 0, end = high;
  while (low < high) {
    size_t middle = (low + high) / 2;
    if (compare_with_name(name, outline->definitions[middle].name) > 0)
      low = middle + 1;
    else
      high = middle;
  }
  while (high < end && is_word(name, outline->definitions[high].name))
    high++;
  return (Definitions){high > low ? &outline->definitions[low] : NULL, high - low};
}

bool is_label(const OutlineLine *line) {
  return is_word(token_at(line->code), "case") || is_word(token_at(line->code), "default");
}

size_t statement_start(const Outline *outline, size_t line) {
  const Definition *function = outline->lines[line].function;
  for (size_t i = line; function && i-- > function->first;) {
    const char *code = outline->lines[i].code;
    if (*code == '#' || (*code && strchr(";{}:", code[strlen(code) - 1])))
      break;
    line = *code ? i : line;
  }
  return line;
}
