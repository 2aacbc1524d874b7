// The SQL of one of SQLite's Tcl tests, as a script.
//
// Tcl is not run. Each literal block of do_execsql_test, execsql and their kin is taken once, in
// the order of the file. A test's expected result becomes an expectation only while the database
// must be what it would be under testfixture: from where the file starts a new one, up to the first
// command that may do something else to it.
#include "engines/sqlite/script/rules.h"
#include "engines/sqlite/script/tcl_words.h"

#include <ctype.h>
#include <string.h>

typedef struct {
  Arena *arena;
  Blocks *test;
  // Lines have been counted up to here.
  const char *counted;
  Position position;
  // The database may differ from what it would be under testfixture.
  bool may_differ;
  // The test has set a variable of the engine's that is no counter, which a new database does not
  // reset.
  bool has_tuned_engine;
  bool has_deleted_file;
  bool starts_section;
  const char *null_text;
  size_t depth;
  // How many bodies around the command in hand may run any number of times, or not at all.
  size_t uncertain_depth;
} Reader;

// No SQL starts with any of these, and every file of SQLite's suite loads tester.tcl.
bool looks_like_tcl_test(const char *text, bool has_sql) {
  if (has_sql && !strstr(text, "execsql"))
    return false;
  Arena scratch = {0};
  TclWord rest = {text, text + strlen(text)};
  TclWords first = tcl_take_command(&scratch, &rest);
  bool is_tcl = first.n_items &&
                TCL_WORD_IS_ONE_OF(first.items[0], "set", "source", "if", "ifcapable", "proc",
                                   "catch", "do_test", "do_execsql_test", "execsql", "reset_db");
  arena_free(&scratch);
  return strstr(text, "\nsource $testdir/tester.tcl") ||
         (is_tcl && (strstr(text, "execsql") || strstr(text, "do_test") || strstr(text, ".tcl")));
}

// ---- Blocks of SQL ----

// NULL for a pattern, and for what Tcl would have to compute.
static const Strings *listed_values(Reader *reader, const TclWord *result) {
  if (!result || !result->is_literal)
    return NULL;
  TclWords words = tcl_split_list(reader->arena, *result);
  Strings *values = NEW(reader->arena, Strings);
  for (size_t i = 0; i < words.n_items; i++) {
    if (!words.items[i].is_literal ||
        (i == 0 && *words.items[i].start && strchr("/~*#", *words.items[i].start)))
      return NULL;
    PUSH(reader->arena, values, items, tcl_word_text(reader->arena, words.items[i]));
  }
  return values;
}

// The one statement that gives the block all its rows, or NULL. testfixture numbers pages
// otherwise.
static const ScriptStatement *only_query(const Script *block) {
  const ScriptStatement *query = NULL;
  FOR_EACH(statement, block->statements, block->n_statements) {
    const Statement *tree = statement->tree;
    if (tree->verb == VERB__RAW || tree->verb == VERB__PRAGMA ||
        strcasestr(statement->text, "rootpage") || (tree->write && tree->write->n_returning) ||
        (tree->verb == VERB__SELECT && query))
      return NULL;
    query = tree->verb == VERB__SELECT ? statement : query;
  }
  return query;
}

static void add_statement(Reader *reader, ScriptStatement statement, BlockPlace place,
                          const Expectations *expected) {
  Blocks *test = reader->test;
  if (reader->starts_section)
    PUSH(reader->arena, test, sections, test->script.n_statements);
  reader->starts_section = false;
  blocks_add(reader->arena, test, placed_at(statement, reader->position), place, expected);
}

// `result` is optional.
static void read_block(Reader *reader, TclWord sql, bool may_fail, const TclWord *result) {
  Script *block = parse_script(reader->arena, sql.start, (size_t)(sql.end - sql.start));
  bool is_readable = sql.is_literal && !block->refusal && is_plain_sql(block);
  reader->may_differ |= !is_readable;
  if (!is_readable)
    return;
  list_parameters(reader->arena, block);
  reader->position = position_after(reader->position, reader->counted, sql.start);
  reader->counted = sql.start;
  const ScriptStatement *query = may_fail ? NULL : only_query(block);
  for (size_t i = 0; i < block->n_statements; i++) {
    const ScriptStatement *statement = &block->statements[i];
    // Their values are in Tcl's variables.
    reader->may_differ |= statement->tree->n_parameters > 0;
    const Strings *values = statement == query ? listed_values(reader, result) : NULL;
    Expectations expected = {.listed = values, .null_text = reader->null_text};
    add_statement(reader, *statement, (BlockPlace){i > 0, may_fail},
                  values && !reader->may_differ ? &expected : NULL);
  }
}

// ---- Commands ----

static void read_commands(Reader *reader, TclWord script, const TclWord *result);

// Returns whether it is a command that sends a block to the test's own connection.
static bool read_sql_command(Reader *reader, TclWords command, const TclWord *result) {
  static const TclWord nothing = {"", "", .is_literal = true};
  const TclWord *words = command.items;
  size_t count = command.n_items;
  if (TCL_WORD_IS_ONE_OF(words[0], "do_execsql_test", "do_catchsql_test") &&
      (count == 3 || count == 4))
    read_block(reader, words[2], tcl_word_is(words[0], "do_catchsql_test"),
               count == 4 ? &words[3] : &nothing);
  else if (TCL_WORD_IS_ONE_OF(words[0], "execsql", "catchsql") &&
           (count == 2 || (count == 3 && tcl_word_is(words[2], "db"))))
    read_block(reader, words[1], tcl_word_is(words[0], "catchsql"), result);
  else if (count == 3 && tcl_word_is(words[0], "db") && tcl_word_is(words[1], "eval"))
    read_block(reader, words[2], false, result);
  else
    return false;
  return true;
}

static void start_section(Reader *reader) {
  reader->starts_section = true;
  reader->may_differ = reader->uncertain_depth > 0 || reader->has_tuned_engine;
  reader->has_deleted_file = false;
  reader->null_text = "";
}

// Returns whether it is a command that opens, closes or deletes the database.
static bool read_database_command(Reader *reader, TclWords command) {
  const TclWord *words = command.items;
  size_t count = command.n_items;
  bool opens = count >= 3 && tcl_word_is(words[0], "sqlite3") && tcl_word_is(words[1], "db");
  bool is_db = count >= 2 && tcl_word_is(words[0], "db");
  if (TCL_WORD_IS_ONE_OF(words[0], "reset_db", "drop_all_tables") ||
      (opens && (reader->has_deleted_file || !tcl_word_is(words[2], "test.db")))) {
    bool is_surely_new = tcl_word_is(words[0], "reset_db") ||
                         (count == 3 && TCL_WORD_IS_ONE_OF(words[2], ":memory:", "test.db"));
    start_section(reader);
    reader->may_differ |= !is_surely_new;
  } else if (count >= 2 && TCL_WORD_IS_ONE_OF(words[0], "forcedelete", "delete_file")) {
    reader->has_deleted_file |= tcl_word_is(words[1], "test.db");
  } else if (is_db && count == 3 && TCL_WORD_IS_ONE_OF(words[1], "null", "nullvalue")) {
    reader->null_text = tcl_word_text(reader->arena, words[2]);
  } else {
    return is_db && TCL_WORD_IS_ONE_OF(words[1], "close", "cache");
  }
  return true;
}

static bool is_harmless(TclWords command) {
  TclWord whole = {command.items[0].start, command.items[command.n_items - 1].end};
  if (TCL_WORD_IS_ONE_OF(command.items[0], "if", "ifcapable"))
    return command.n_items == 3 && tcl_word_holds(whole, "finish_test");
  if (tcl_word_is(command.items[0], "set"))
    return !tcl_word_holds(whole, "sqlite_") &&
           (!tcl_word_holds(whole, "[") || tcl_word_holds(whole, "[file "));
  return TCL_WORD_IS_ONE_OF(command.items[0], "source", "proc", "puts", "unset", "finish_test",
                            "integrity_check", "do_eqp_test");
}

// Whether the condition of an ifcapable names only what every build has.
static bool is_always_capable(TclWord condition) {
  for (const char *at = condition.start; at < condition.end; at++) {
    TclWord name = {at, at};
    while (name.end < condition.end && isalnum((unsigned char)*name.end))
      name.end++;
    if (name.end == at ? !strchr("& ", *at)
                       : !TCL_WORD_IS_ONE_OF(name, "altertable", "analyze", "bloblit", "cast",
                                             "compound", "conflict", "cte", "explain", "subquery",
                                             "tempdb", "trigger", "view", "windowfunc"))
      return false;
    at = name.end > at ? name.end - 1 : at;
  }
  return true;
}

// Each word in braces may be a body, as of a loop.
static void read_unknown_command(Reader *reader, TclWords command) {
  reader->may_differ = true;
  reader->has_tuned_engine |= command.n_items == 3 && tcl_word_is(command.items[0], "set") &&
                              tcl_word_holds(command.items[1], "sqlite_") &&
                              !tcl_word_holds(command.items[1], "_count");
  reader->uncertain_depth++;
  for (size_t i = 1; i < command.n_items; i++) {
    if (command.items[i].is_braced)
      read_commands(reader, command.items[i], NULL);
  }
  reader->uncertain_depth--;
}

static void read_command(Reader *reader, TclWords command, const TclWord *result) {
  const TclWord *words = command.items;
  if (read_sql_command(reader, command, result) || read_database_command(reader, command) ||
      is_harmless(command))
    return;
  if (command.n_items == 4 && tcl_word_is(words[0], "do_test") && words[2].is_braced)
    read_commands(reader, words[2], &words[3]);
  else if (command.n_items >= 3 && tcl_word_is(words[0], "ifcapable") &&
           is_always_capable(words[1]))
    read_commands(reader, words[2], result);
  else
    read_unknown_command(reader, command);
}

// `result` is what the last command should give, or NULL.
static void read_commands(Reader *reader, TclWord script, const TclWord *result) {
  reader->may_differ |= ++reader->depth > DEEPEST_TCL_BODY;
  TclWords command = tcl_take_command(reader->arena, &script);
  while (command.n_items && reader->depth <= DEEPEST_TCL_BODY) {
    TclWords next = tcl_take_command(reader->arena, &script);
    read_command(reader, command, next.n_items ? NULL : result);
    command = next;
  }
  reader->depth--;
}

Blocks *read_tcl_test(Arena *arena, const char *text) {
  Reader reader = {arena, NEW(arena, Blocks), text, {1, 1}};
  start_section(&reader);
  read_commands(&reader, (TclWord){text, text + strlen(text)}, NULL);
  return reader.test;
}
