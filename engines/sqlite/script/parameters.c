// A script's parameters, and the shell's `.parameter` commands that give them values.
#include "engines/sqlite/script/rules.h"
#include "grammar/base/text.h"
#include "grammar/dialects/sqlite/shell_words.h"
#include "grammar/syntax/lex.h"
#include "grammar/tree/nodes.h"
#include "grammar/tree/verbs.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
  Parameter **items;
  size_t n_items;
} Bindings;

typedef struct {
  // What the text has set so far, on any connection. Only `name` and `value` of each count.
  Bindings latest;
  bool has_set_any;
  // Those that wait for the next statement.
  ParameterCommand **commands;
  size_t n_commands;
} Reader;

static Parameter *find_named(Parameter *const *parameters, size_t count, const char *name) {
  for (size_t i = 0; i < count; i++) {
    if (strcmp(parameters[i]->name, name) == 0)
      return parameters[i];
  }
  return NULL;
}

// ---- Commands ----

bool is_parameter_command(const DotCommand *command) {
  return names_command(command->words, "parameter", strlen("par"));
}

static bool find_name(void *node, void *found) {
  const Expr *expr = node;
  *(bool *)found |= IS_NODE(node, expr) && expr->op == OP__COLUMN && !expr->may_be_string;
  return !IS_NODE(node, select);
}

// As in the shell, what is no expression is text.
static Expr *value_of(Arena *arena, const char *word) {
  const char *sql = arena_format(arena, "SELECT (%s)", word);
  const Case *parsed = parse_case(arena, sql, strlen(sql));
  const Select *select = parsed && parsed->n_statements == 1 ? parsed->statements[0]->select : NULL;
  Expr *value = select && select->cores[0]->n_results ? select->cores[0]->results[0]->expr : NULL;
  bool has_name = false;
  tree_walk(value, find_name, &has_name);
  return value && !has_name ? value : expr_text(arena, word);
}

static bool is_command(Strings words, const char *name, size_t operands) {
  return words.n_items == 2 + operands && strcmp(words.items[1], name) == 0;
}

static void add_command(Arena *arena, Reader *reader, const char *name, const char *value) {
  ParameterCommand *command = NODE(arena, parameter_command);
  command->name = (char *)name;
  command->value = (char *)value;
  PUSH(arena, reader, commands, command);
}

// Returns what is wrong with it, or NULL.
static const char *read_command(Arena *arena, Reader *reader, Strings words) {
  Bindings *latest = &reader->latest;
  if (is_command(words, "clear", 0)) {
    latest->n_items = 0;
    add_command(arena, reader, "", "");
  }
  if (is_command(words, "clear", 0) || is_command(words, "init", 0) || is_command(words, "list", 0))
    return NULL;
  bool sets = is_command(words, "set", 2);
  if (!sets && !is_command(words, "unset", 1))
    return "expected '.parameter set NAME VALUE', with quotes around a value that has spaces";
  if (lex_token(words.items[2]).kind != TOKEN_PARAMETER)
    return "a parameter's name starts with one of ? : @ $";
  Parameter *binding = find_named(latest->items, latest->n_items, words.items[2]);
  if (!binding) {
    PUSH(arena, latest, items, binding = NODE(arena, parameter));
    binding->name = (char *)words.items[2];
  }
  const char *value = !sets ? "" : *words.items[3] ? words.items[3] : "''";
  binding->value = sets ? value_of(arena, value) : NULL;
  reader->has_set_any |= sets;
  add_command(arena, reader, binding->name, value);
  return NULL;
}

// ---- Statements ----

// As SQLite numbers them: ?N has N, a name that was seen before its old number, and any other one
// more than the highest so far.
static uint32_t number_for(Arena *arena, Bindings *seen, uint32_t *highest, Token token) {
  char *name = arena_text(arena, token.text, token.length);
  bool is_numbered = *name == '?' && name[1];
  uint32_t number = is_numbered ? (uint32_t)strtoul(name + 1, NULL, 10) : *highest + 1;
  // A lone ? is always new, and a statement may have thousands.
  for (size_t i = 0; name[1] && i < seen->n_items; i++) {
    if (is_numbered ? seen->items[i]->number == number : strcmp(seen->items[i]->name, name) == 0)
      return seen->items[i]->number;
  }
  Parameter *parameter = NODE(arena, parameter);
  parameter->number = number;
  parameter->name = *name == '?' ? arena_numbered(arena, "?", number) : name;
  PUSH(arena, seen, items, parameter);
  *highest = number > *highest ? number : *highest;
  return number;
}

static void list_for_statement(Arena *arena, const Reader *reader, ScriptStatement *statement) {
  const Bindings *bindings = &reader->latest;
  Bindings seen = {0};
  uint32_t highest = 0;
  Text numbered = {.arena = arena};
  const char *copied = statement->text;
  for (Token token = lex_token(copied); token.kind != TOKEN_END;
       token = lex_token(token.text + token.length)) {
    if (token.kind != TOKEN_PARAMETER)
      continue;
    text_add_bytes(&numbered, copied, (size_t)(token.text - copied));
    text_format(&numbered, "?%u ", number_for(arena, &seen, &highest, token));
    copied = token.text + token.length;
  }
  if (!seen.n_items || statement->unreadable)
    return;
  text_add(&numbered, copied);
  // The numbers can take it past the limit on size.
  const Case *parsed = parse_case(arena, numbered.bytes, numbered.length);
  Statement *tree = parsed ? parsed->statements[0] : statement->tree;
  FOR_EACH(parameter, seen.items, seen.n_items) {
    const Parameter *binding = find_named(bindings->items, bindings->n_items, (*parameter)->name);
    (*parameter)->value = binding ? tree_clone(arena, binding->value) : NULL;
    (*parameter)->is_looked_up = reader->has_set_any;
  }
  tree->parameters = seen.items;
  tree->n_parameters = seen.n_items;
  statement->tree = tree;
}

static void finish_statement(Arena *arena, Reader *reader, ScriptStatement *statement) {
  if (!is_shell_command(statement->tree->verb) && strpbrk(statement->text, "?:@$"))
    list_for_statement(arena, reader, statement);
  statement->tree->parameter_commands = reader->commands;
  statement->tree->n_parameter_commands = reader->n_commands;
  reader->commands = NULL;
  reader->n_commands = 0;
}

Note list_parameters(Arena *arena, Script *script) {
  Reader reader = {0};
  size_t next = 0;
  for (size_t i = 0; i <= script->n_statements; i++) {
    size_t line = i < script->n_statements ? script->statements[i].start.line : SIZE_MAX;
    for (; next < script->n_dot_commands && script->dot_commands[next].at.line < line; next++) {
      const DotCommand *command = &script->dot_commands[next];
      const char *error =
          is_parameter_command(command) ? read_command(arena, &reader, command->words) : NULL;
      if (error)
        return (Note){command->at, error};
    }
    if (i < script->n_statements)
      finish_statement(arena, &reader, &script->statements[i]);
  }
  return (Note){0};
}
