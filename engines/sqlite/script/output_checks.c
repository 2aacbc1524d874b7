#include "engines/sqlite/script/output_checks.h"

#include "engines/sqlite/script/rules.h"
#include "grammar/base/text.h"
#include "grammar/dialects/sqlite/shell_words.h"
#include "grammar/syntax/lex.h"

// Each of these adds to what every statement prints, until it is turned off.
static const char *const EXTRAS[] = {"headers", "echo",  "eqp",   "changes",
                                     "timer",   "stats", "trace", "scanstats"};

typedef struct {
  Arena *arena;
  Notes *notices;
  // The first command that the shell would refuse.
  Note error;
  // Only its separators and its text for NULL count.
  ShellOutput format;
  bool is_in_other_mode;
  // A bit for each of EXTRAS.
  unsigned extras;
  bool is_in_test_case;
  // These three are of the test case so far.
  bool has_unknown_output;
  ShellOutput *latest;
  Text printed;
} Reader;

static bool is_test_case_command(const DotCommand *command) {
  return names_command(command->words, "testcase", strlen("testcase")) ||
         names_command(command->words, "check", strlen("che"));
}

// ---- What is printed, and how ----

static void set_mode(Reader *reader, Strings words) {
  const char *mode = words.items[1];
  reader->is_in_other_mode =
      words.n_items > 2 || (strcmp(mode, "list") != 0 && strcmp(mode, "tabs") != 0);
  // This one turns headers on for the modes that follow it.
  reader->extras |= strncmp(mode, "col", strlen("col")) == 0;
  reader->format.column_separator = strcmp(mode, "tabs") == 0 ? "\t" : "|";
  reader->format.row_separator = "\n";
}

static bool set_extra(Reader *reader, Strings words) {
  for (size_t i = 0; i < COUNT_OF(EXTRAS); i++) {
    if (!names_command(words, EXTRAS[i], 2))
      continue;
    const char *value = words.items[1];
    bool is_off = same_name(value, "off") || same_name(value, "no") || same_name(value, "0");
    reader->extras = is_off ? reader->extras & ~(1U << i) : reader->extras | 1U << i;
    return true;
  }
  return false;
}

// Returns whether it is a setting, which prints nothing itself.
static bool follow_setting(Reader *reader, Strings words) {
  if (words.n_items < 2)
    return false;
  if (names_command(words, "mode", 1)) {
    set_mode(reader, words);
  } else if (names_command(words, "nullvalue", 1)) {
    reader->format.null_text = words.items[1];
  } else if (names_command(words, "separator", 2)) {
    reader->format.column_separator = words.items[1];
    reader->format.row_separator =
        words.n_items > 2 ? words.items[2] : reader->format.row_separator;
  } else {
    return set_extra(reader, words) || names_command(words, "bail", 3) ||
           names_command(words, "timeout", 5) ||
           (names_command(words, "parameter", 3) && strcmp(words.items[1], "list") != 0);
  }
  return true;
}

static void follow_print(Reader *reader, Strings words) {
  for (size_t i = 1; i < words.n_items; i++)
    text_format(&reader->printed, "%s%s", i > 1 ? " " : "", words.items[i]);
  text_add(&reader->printed, "\n");
}

// ---- Test cases ----

static bool is_option(const char *word, const char *name) {
  return *word == '-' && strcmp(word + 1 + (word[1] == '-'), name) == 0;
}

static void add_check(Reader *reader, Position at, OutputCheck check) {
  if (reader->latest && !reader->has_unknown_output)
    PUSH(reader->arena, reader->latest, checks, check);
  else
    PUSH(reader->arena, reader->notices, items,
         ((Note){at,
                 "skipped this .check, since only the rows of statements in list mode are known"}));
}

// Returns what is wrong with it, or NULL.
static const char *read_check(Reader *reader, const DotCommand *command) {
  OutputCheck check = {.line = command->at.line,
                       .after = arena_format(reader->arena, "%s", text_string(&reader->printed))};
  bool keeps = false;
  size_t patterns = 0;
  FOR_EACH(word, command->words.items + 1, command->words.n_items - 1) {
    OutputTest test = is_option(*word, "glob")      ? OUTPUT_HOLDS
                      : is_option(*word, "notglob") ? OUTPUT_LACKS
                      : is_option(*word, "exact")   ? OUTPUT_EQUALS_EXACTLY
                                                    : OUTPUT_EQUALS;
    if (test != OUTPUT_EQUALS) {
      check.test = test;
    } else if (is_option(*word, "keep") || is_option(*word, "show")) {
      keeps = true;
    } else {
      check.pattern = command->lines ? command->lines : *word;
      patterns++;
    }
  }
  if (patterns != 1)
    return "expected '.check PATTERN', with quotes around a pattern that has spaces";
  if (!reader->is_in_test_case)
    return "this .check has no .testcase before it";
  add_check(reader, command->at, check);
  reader->is_in_test_case = keeps;
  return NULL;
}

static void read_command(Reader *reader, const DotCommand *command) {
  if (names_command(command->words, "testcase", strlen("testcase"))) {
    reader->is_in_test_case = true;
    reader->has_unknown_output = false;
    reader->latest = NULL;
    reader->printed = (Text){.arena = reader->arena};
  } else if (is_test_case_command(command)) {
    reader->error = (Note){command->at, read_check(reader, command)};
  } else if (names_command(command->words, "print", strlen("pri"))) {
    follow_print(reader, command->words);
  } else if (!follow_setting(reader, command->words)) {
    reader->has_unknown_output = true;
  }
}

// The shell lays a plan out in a way of its own.
static void add_statement(Reader *reader, const ScriptStatement *statement,
                          Expectations **expected) {
  Token first = lex_significant_token(statement->text);
  reader->has_unknown_output |= reader->is_in_other_mode || reader->extras ||
                                token_is(&first, "EXPLAIN") ||
                                (*expected && (*expected)->ignore_reason);
  if (!reader->is_in_test_case || reader->has_unknown_output)
    return;
  ShellOutput output = reader->format;
  output.previous = reader->latest;
  output.before = text_string(&reader->printed);
  reader->printed = (Text){.arena = reader->arena};
  if (!*expected)
    *expected = NEW(reader->arena, Expectations);
  (*expected)->output = reader->latest = arena_copy(reader->arena, &output, sizeof output);
}

static bool is_about_error(const ShellOutput *output) {
  FOR_EACH(check, output->checks, output->n_checks) {
    if (strcasestr(check->pattern, "error"))
      return true;
  }
  return false;
}

// A statement that no .check follows gets back its `own` expectations. One whose .check is about
// an error need not compile.
static void finish_expectations(const Script *script, Expectations **expectations,
                                Expectations *const *own) {
  const ShellOutput *needed = NULL;
  bool may_fail = false;
  for (size_t i = script->n_statements; i-- > 0;) {
    Expectations *expected = expectations[i];
    if (!expected || !expected->output)
      continue;
    if (!expected->output->n_checks && expected->output != needed) {
      expected->output = NULL;
      expectations[i] = own[i];
      continue;
    }
    may_fail = (may_fail && expected->output == needed) || is_about_error(expected->output);
    needed = expected->output->previous;
    if (may_fail && !own[i])
      *expected =
          (Expectations){.output = expected->output, .error_pattern = "", .may_succeed = true};
  }
}

static void note_skipped_commands(Arena *arena, const Script *script, Notes *notices) {
  FOR_EACH(command, script->dot_commands, script->n_dot_commands) {
    Note note = {command->at, arena_format(arena, "skipped the shell command %.*s",
                                           (int)strcspn(command->text, " \t"), command->text)};
    if (!is_parameter_command(command) && !is_test_case_command(command))
      PUSH(arena, notices, items, note);
  }
}

Note read_output_checks(Arena *arena, const Script *script, Expectations **expectations,
                        Notes *notices) {
  Reader reader = {
      arena, notices,
      .format = {.column_separator = "|", .row_separator = "\n", .null_text = "", .arena = arena},
      .printed = {.arena = arena}};
  Expectations **own =
      arena_copy(arena, expectations, script->n_statements * sizeof(Expectations *));
  size_t next = 0;
  FOR_EACH(command, script->dot_commands, script->n_dot_commands) {
    for (; next < script->n_statements && script->statements[next].start.line <= command->at.line;
         next++)
      add_statement(&reader, &script->statements[next], &expectations[next]);
    read_command(&reader, command);
    if (reader.error.text)
      break;
  }
  finish_expectations(script, expectations, own);
  note_skipped_commands(arena, script, notices);
  return reader.error;
}
