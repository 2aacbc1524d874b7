#include "harness/script/directives.h"

#include "grammar/tree/dialect.h"
#include "grammar/tree/operators.h"
#include "harness/script/script_rules.h"

#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_NAME_LENGTH = 20, NEAR_MISS_EDITS = 2 };

typedef struct {
  Arena *arena;
  const ScriptRules *rules;
  Directives *file;
  // Of the statement that follows.
  Expectations *next;
  Position at;
} Reader;

// Each reads a value that is not empty, and returns what is wrong with it, or NULL.
typedef const char *ValueReader(Reader *reader, const char *value);

static char *trimmed(Arena *arena, const char *text, size_t length) {
  while (length && isspace((unsigned char)text[length - 1]))
    length--;
  for (; length && isspace((unsigned char)*text); length--)
    text++;
  return arena_text(arena, text, length);
}

// NULL unless `sql` is exactly one statement, which the parser can read.
static ScriptStatement *only_statement(Arena *arena, const char *sql) {
  const Script *script = parse_script(arena, sql, strlen(sql));
  bool is_one = !script->refusal && script->n_statements == 1;
  return is_one && !script->statements->unreadable ? script->statements : NULL;
}

// ---- For the file ----

static bool add_choice(Reader *reader, ConfigSetting *setting, const char *assignment) {
  const char *sql = reader->rules->setting_statement(reader->arena, assignment);
  ScriptStatement *choice = sql ? only_statement(reader->arena, sql) : NULL;
  if (!choice)
    return false;
  choice->start = choice->stop = reader->at;
  PUSH(reader->arena, setting, choices, *choice);
  return true;
}

static const char *read_config(Reader *reader, const char *value) {
  const ScriptRules *rules = reader->rules;
  ConfigSetting setting = {0};
  if (!add_choice(reader, &setting, value))
    return arena_format(reader->arena, "takes one %s and a value that %s knows, such as: %s = off",
                        rules->setting_noun, rules->engine_name, rules->setting_example);
  PUSH(reader->arena, reader->file, settings, setting);
  return NULL;
}

static const char *read_config_matrix(Reader *reader, const char *value) {
  Arena *arena = reader->arena;
  const char *usage = arena_format(arena, "takes a %s and its values, such as: %s = on, off",
                                   reader->rules->setting_noun, reader->rules->setting_example);
  char *rest = arena_text(arena, value, strlen(value));
  const char *name = strsep(&rest, "=");
  ConfigSetting setting = {0};
  for (const char *choice = NULL; (choice = strsep(&rest, ","));) {
    const char *assignment = arena_format(arena, "%s = %s", trimmed(arena, name, strlen(name)),
                                          trimmed(arena, choice, strlen(choice)));
    if (!add_choice(reader, &setting, assignment))
      return usage;
  }
  if (!setting.n_choices)
    return usage;
  PUSH(arena, reader->file, settings, setting);
  reader->file->configurations *= setting.n_choices;
  if (reader->file->configurations > MAX_CONFIGURATIONS)
    return arena_format(arena, "makes more than %d combinations", MAX_CONFIGURATIONS);
  return NULL;
}

static const char *read_version(const char *value, int absent_patch, int *version) {
  return version_parse(value, absent_patch, version) ? NULL : "takes a release such as 3.39.0";
}

static const char *read_min_version(Reader *reader, const char *value) {
  return read_version(value, 0, &reader->file->min_version);
}

static const char *read_max_version(Reader *reader, const char *value) {
  enum { LAST_PATCH = 999 };
  return read_version(value, LAST_PATCH, &reader->file->max_version);
}

static const char *read_build(Reader *reader, const char *value) {
  reader->file->needs_sanitizers = true;
  return same_name(value, "address") ? NULL : "takes only: address";
}

static const char *read_engine(Reader *reader, const char *value) {
  reader->file->engines = (Note){reader->at, value};
  return NULL;
}

// ---- For the next statement ----

static Value value_of_literal(Arena *arena, const Expr *literal) {
  switch (literal->op) {
  case OP__INTEGER: return (Value){VALUE_INTEGER, .integer = literal->integer};
  case OP__REAL: return (Value){VALUE_REAL, .real = strtod(literal->name, NULL)};
  case OP__TEXT:
  case OP__BLOB:
    return (Value){literal->op == OP__TEXT ? VALUE_TEXT : VALUE_BLOB,
                   .bytes = arena_text(arena, (const char *)literal->data.data, literal->data.len),
                   .length = literal->data.len};
  default: return (Value){VALUE_NULL};
  }
}

static const char *const ROWS_USAGE =
    "takes SQL literals, such as: 1, 'a', NULL  or: (1, 'a'), (2, 'b')  or: no rows";

static const char *add_row(Arena *arena, Rows *rows, const Row *row) {
  if (rows->count && rows->width != row->n_values)
    return "has rows of different lengths";
  rows->width = row->n_values;
  rows->values = arena_grow(arena, rows->values, rows->count, rows->width * sizeof(Value));
  Value *values = rows->values + rows->count++ * rows->width;
  for (size_t i = 0; i < row->n_values; i++) {
    if (!is_literal(row->values[i]->op))
      return ROWS_USAGE;
    values[i] = value_of_literal(arena, row->values[i]);
  }
  return NULL;
}

static const char *read_expect(Reader *reader, const char *value) {
  Arena *arena = reader->arena;
  Expectations *next = reader->next;
  bool none = same_name(value, "no rows");
  if (next->rows && (none || !next->rows->count))
    return "cannot be both rows and no rows";
  if (!next->rows)
    next->rows = NEW(arena, Rows);
  if (none)
    return NULL;
  const ScriptStatement *values = only_statement(
      arena, arena_format(arena, *value == '(' ? "VALUES %s" : "VALUES (%s\n)", value));
  if (!values || !values->tree->select || values->tree->select->n_cores != 1)
    return ROWS_USAGE;
  const Core *core = values->tree->select->cores[0];
  const char *problem = NULL;
  for (size_t i = 0; i < core->n_rows && !problem; i++)
    problem = add_row(arena, next->rows, core->rows[i]);
  return problem;
}

static const char *read_expect_error(Reader *reader, const char *value) {
  if (reader->next->error_pattern)
    return "is given twice";
  reader->next->error_pattern = value;
  return NULL;
}

static const char *read_tolerance(Reader *reader, const char *value) {
  char *end = NULL;
  double tolerance = reader->next->tolerance = strtod(value, &end);
  return !*end && isfinite(tolerance) && tolerance >= 0 ? NULL : "takes a number such as 1e-9";
}

static const char *read_ignore(Reader *reader, const char *value) {
  reader->next->ignore_reason = value;
  return NULL;
}

static const char *read_expect_plan(Reader *reader, const char *value) {
  PUSH(reader->arena, &reader->next->in_plan, items, value);
  return NULL;
}

static const char *read_expect_no_plan(Reader *reader, const char *value) {
  PUSH(reader->arena, &reader->next->not_in_plan, items, value);
  return NULL;
}

// ---- Comments ----

typedef struct {
  const char *name;
  ValueReader *read;
  bool is_for_statement;
  // What an empty value lacks. For a setting, the engine's word for one goes before this.
  const char *needs;
} Directive;

static const Directive DIRECTIVES[] = {
    {"config", read_config, false, ""},
    {"config-matrix", read_config_matrix, false, " and its values"},
    {"min-version", read_min_version, false, "a release"},
    {"max-version", read_max_version, false, "a release"},
    {"needs-build", read_build, false, "a build"},
    {"engine", read_engine, false, "a kind of engine"},
    {"expect", read_expect, true, "a row, or the words: no rows"},
    {"expect-error", read_expect_error, true, "a pattern"},
    {"tolerance", read_tolerance, true, "a number"},
    {"ignore", read_ignore, true, "a reason"},
    {"expect-plan", read_expect_plan, true, "some text"},
    {"expect-no-plan", read_expect_no_plan, true, "some text"},
};

// Levenshtein's, without regard to case. `name` has at most MAX_NAME_LENGTH characters.
static size_t edit_distance(const char *text, const char *name) {
  size_t length = strlen(name);
  size_t row[MAX_NAME_LENGTH + 1];
  for (size_t j = 0; j <= length; j++)
    row[j] = j;
  for (; *text; text++) {
    size_t diagonal = row[0]++;
    for (size_t j = 1; j <= length; j++) {
      size_t replaced = diagonal + (tolower((unsigned char)*text) != name[j - 1]);
      size_t shifted = 1 + (row[j] < row[j - 1] ? row[j] : row[j - 1]);
      diagonal = row[j];
      row[j] = replaced < shifted ? replaced : shifted;
    }
  }
  return row[length];
}

// NULL if none is within `max_edits`.
static const Directive *nearest_directive(const char *name, size_t max_edits) {
  const Directive *nearest = NULL;
  for (size_t i = 0; i < COUNT_OF(DIRECTIVES) && strlen(name) <= MAX_NAME_LENGTH; i++) {
    size_t edits = edit_distance(name, DIRECTIVES[i].name);
    if (edits < max_edits || (edits == max_edits && !nearest)) {
      nearest = &DIRECTIVES[i];
      max_edits = edits;
    }
  }
  return nearest;
}

// "Expected: 3" and "ignore this" are prose, whatever they could be read as.
static bool is_misspelling(const Reader *reader, const char *written, const Directive *meant,
                           const char *value) {
  bool is_inflection = strncasecmp(written, meant->name, strlen(meant->name)) == 0 &&
                       isalpha((unsigned char)written[strlen(meant->name)]);
  Reader trial = {reader->arena, reader->rules, &(Directives){.configurations = 1},
                  &(Expectations){0}};
  return !is_inflection && meant->read != read_ignore && meant->read != read_engine && *value &&
         !meant->read(&trial, value);
}

static void warn(Reader *reader, const char *written, const Directive *meant, const char *value) {
  Note warning = {reader->at,
                  arena_format(reader->arena, "'%s' is only a comment; did you mean '%s:'?",
                               written, meant->name)};
  PUSH(reader->arena, &reader->file->warnings, items, warning);
  if (!reader->file->misspelling.text && is_misspelling(reader, written, meant, value))
    reader->file->misspelling = warning;
}

static void set_error(Reader *reader, const char *name, const char *problem) {
  if (problem && !reader->file->error.text)
    reader->file->error = (Note){reader->at, arena_format(reader->arena, "%s %s", name, problem)};
}

// Prose may well start with "expect" or "ignore", so those count only before a value.
static void warn_of_missing_colon(Reader *reader, const char *line) {
  size_t length = strcspn(line, " \t=");
  const char *word = arena_text(reader->arena, line, length);
  const char *rest = line + length + strspn(line + length, " \t");
  const Directive *meant = nearest_directive(word, 0);
  if (meant && (strchr(word, '-') || strchr(rest, '=') || !isalpha((unsigned char)*rest)))
    warn(reader, word, meant, rest + strspn(rest, "= "));
}

static const char *what_it_needs(const Reader *reader, const Directive *directive) {
  if (directive->read == read_config || directive->read == read_config_matrix)
    return arena_format(reader->arena, "needs a %s%s", reader->rules->setting_noun,
                        directive->needs);
  return arena_format(reader->arena, "needs %s", directive->needs);
}

// `misplaced` says why a directive for a statement cannot stand here, if it cannot.
static void read_line(Reader *reader, const char *line, const char *misplaced) {
  Arena *arena = reader->arena;
  const char *colon = strchr(line, ':');
  const char *name = colon ? trimmed(arena, line, (size_t)(colon - line)) : "";
  const Directive *directive = nearest_directive(name, NEAR_MISS_EDITS);
  if (!directive) {
    warn_of_missing_colon(reader, line);
    return;
  }
  const char *value = trimmed(arena, colon + 1, strlen(colon + 1));
  if (!same_name(name, directive->name)) {
    warn(reader, arena_format(arena, "%s:", name), directive, value);
    return;
  }
  if (directive->is_for_statement && !reader->next)
    reader->next = NEW(arena, Expectations);
  if (directive->is_for_statement && misplaced)
    set_error(reader, directive->name, misplaced);
  else if (!*value)
    set_error(reader, directive->name, what_it_needs(reader, directive));
  else
    set_error(reader, directive->name, directive->read(reader, value));
}

static Expectations *read_comments(Reader *reader, const Comment *comments, size_t count,
                                   bool statement_follows) {
  reader->next = NULL;
  for (size_t i = 0; i < count && !reader->file->error.text; i++) {
    const char *misplaced = statement_follows ? NULL : "has no statement after it";
    if (comments[i].follows_sql)
      misplaced = "must stand on a line of its own, before its statement";
    reader->at = comments[i].at;
    for (const char *line = comments[i].text; *line;) {
      size_t length = strcspn(line, "\n");
      read_line(reader, trimmed(reader->arena, line, length), misplaced);
      line += length + (line[length] == '\n');
      reader->at = (Position){reader->at.line + 1, 1};
    }
  }
  return reader->next;
}

Directives read_directives(Arena *arena, const ScriptRules *rules, const Script *script) {
  Directives file = {.configurations = 1,
                     .max_version = INT_MAX,
                     .expectations = NEW_ARRAY(arena, Expectations *, script->n_statements)};
  Reader reader = {arena, rules, &file};
  for (size_t i = 0; i < script->n_statements; i++) {
    const ScriptStatement *statement = &script->statements[i];
    Expectations *expected = file.expectations[i] =
        read_comments(&reader, statement->comments, statement->n_comments, true);
    reader.at = statement->start;
    if (expected && expected->rows && expected->error_pattern)
      set_error(&reader, "expect", "and expect-error cannot both hold for this statement");
    if (expected && !expected->rows && expected->tolerance > 0)
      set_error(&reader, "tolerance", "needs an expect for the same statement");
  }
  read_comments(&reader, script->last_comments, script->n_last_comments, false);
  if (file.min_version > file.max_version)
    set_error(&reader, "min-version", "is above max-version, so the file could never run");
  return file;
}
