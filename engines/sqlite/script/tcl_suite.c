// tcl_test.c takes only the SQL that a test is sure to run, since `check` holds the engine to it. A
// seed can be a guess. So this takes every word that starts like SQL, wherever it stands: much of
// the suite is in the lists of loops, in variables and in procedures.
#include "engines/sqlite/script/tcl_suite.h"

#include "engines/sqlite/script/tcl_words.h"
#include "grammar/dialects/sqlite/dialect_parts.h"
#include "grammar/syntax/lex.h"
#include "grammar/syntax/parse.h"

typedef struct {
  Arena *arena;
  TestStatements found;
  // Lines have been counted up to here.
  const char *counted;
  Position position;
  // What is due before the next statement.
  bool starts_database;
  bool opens_file;
  // Those of the main database that have been created and not dropped.
  Strings relations;
} Reader;

// ---- SQL ----

static void add(Reader *reader, Statement *tree, size_t line) {
  PUSH(reader->arena, &reader->found, items,
       ((TestStatement){tree, line, reader->starts_database}));
  reader->starts_database = false;
}

// A module of an extension may open files by itself, as zipfile does.
static bool has_built_in_module(const Statement *create) {
  static const char *names[] = {"fts3",      "fts3tokenize", "fts4",  "fts4aux",  "fts5",
                                "fts5vocab", "geopoly",      "rtree", "rtree_i32"};
  return create->module != MODULE__unlisted_module ||
         has_name((Strings){names, COUNT_OF(names)}, create->module_name);
}

static bool suits_a_seed(const Statement *tree) {
  switch (tree->verb) {
  case VERB__CREATE_VIRTUAL_TABLE: return has_built_in_module(tree);
  case VERB__PRAGMA: return !pragma_traits(tree->pragma)->is_unsafe_to_fuzz;
  default: return tree->verb != VERB__RAW && !is_shell_command(tree->verb);
  }
}

// A test that creates a table for the second time has got rid of the first in some way of its own.
static void make_way_for(Reader *reader, const Statement *tree, size_t line) {
  bool is_view = tree->verb == VERB__CREATE_VIEW;
  if (tree->verb == VERB__DROP_TABLE || tree->verb == VERB__DROP_VIEW)
    remove_name(&reader->relations, tree->name);
  if (!(is_view || verb_traits(tree->verb)->creates_table) || tree->conditional ||
      tree->temporary || *tree->schema)
    return;
  if (has_name(reader->relations, tree->name))
    add(reader,
        statement_of(reader->arena, is_view ? VERB__DROP_VIEW : VERB__DROP_TABLE, tree->name),
        line);
  add_name(reader->arena, &reader->relations, tree->name);
}

// The statement, without any EXPLAIN [QUERY PLAN].
static Statement *explained(Arena *arena, const ScriptStatement *statement) {
  Token token = lex_token(statement->text);
  while (token_is(&token, "EXPLAIN") || token_is(&token, "QUERY") || token_is(&token, "PLAN"))
    token = lex_significant_token(token.text + token.length);
  const Case *rest =
      token.text == statement->text ? NULL : parse_case(arena, token.text, strlen(token.text));
  return rest && rest->n_statements ? rest->statements[0] : statement->tree;
}

static void read_statement(Reader *reader, const ScriptStatement *statement) {
  size_t line = placed_at(*statement, reader->position).start.line;
  Statement *tree = explained(reader->arena, statement);
  if (!suits_a_seed(tree))
    return;
  if (reader->opens_file)
    add(reader, parse_shell_command(reader->arena, ".open " FUZZED_FILE), line);
  reader->opens_file = false;
  // A Tcl variable reads as a parameter.
  if (strpbrk(statement->text, "?:@$"))
    inline_parameters(tree);
  // A case can attach only a temporary database.
  if (tree->verb == VERB__ATTACH)
    tree->new_name = "";
  make_way_for(reader, tree, line);
  add(reader, tree, line);
}

static void read_sql(Reader *reader, TclWord sql) {
  const Script *block = parse_script(reader->arena, sql.start, (size_t)(sql.end - sql.start));
  reader->position = position_after(reader->position, reader->counted, sql.start);
  reader->counted = sql.start;
  FOR_EACH(statement, block->statements, block->n_statements) {
    read_statement(reader, statement);
  }
}

static bool starts_like_sql(TclWord word) {
  static const char *const keywords[] = {
      "SELECT", "INSERT", "CREATE",   "UPDATE",    "DELETE",  "WITH",    "VALUES", "REPLACE",
      "DROP",   "ALTER",  "PRAGMA",   "EXPLAIN",   "ANALYZE", "REINDEX", "VACUUM", "BEGIN",
      "COMMIT", "END",    "ROLLBACK", "SAVEPOINT", "RELEASE", "ATTACH",  "DETACH", NULL};
  return word.start < word.end && starts_with_keyword(word.start, keywords);
}

// ---- Tcl ----

static void start_database(Reader *reader) {
  reader->starts_database = reader->opens_file = true;
  reader->relations = (Strings){0};
}

static void follow_database(Reader *reader, TclWords command) {
  const TclWord *words = command.items;
  if (TCL_WORD_IS_ONE_OF(words[0], "reset_db", "drop_all_tables", "faultsim_delete_and_reopen") ||
      (command.n_items >= 2 && TCL_WORD_IS_ONE_OF(words[0], "forcedelete", "delete_file") &&
       tcl_word_is(words[1], "test.db"))) {
    start_database(reader);
  } else if (command.n_items >= 3 && tcl_word_is(words[0], "sqlite3") &&
             tcl_word_is(words[1], "db")) {
    if (!tcl_word_is(words[2], "test.db"))
      start_database(reader);
    reader->opens_file = !tcl_word_is(words[2], ":memory:");
  }
}

// An expected result may quote the schema, and a capability may be named as a verb is.
static bool is_never_run(TclWords command, size_t index) {
  const TclWord name = command.items[0];
  if (index == 1)
    return tcl_word_is(name, "ifcapable");
  return index >= 3 && index + 1 == command.n_items &&
         TCL_WORD_IS_ONE_OF(name, "do_test", "do_execsql_test", "do_catchsql_test", "do_eqp_test");
}

static void read_commands(Reader *reader, TclWord script, size_t depth);

static void read_word(Reader *reader, TclWord word, bool may_be_bare, size_t depth) {
  bool is_bare = !word.is_braced && !tcl_word_holds(word, " ");
  if ((may_be_bare || !is_bare) && starts_like_sql(word))
    read_sql(reader, word);
  else if (word.is_braced)
    read_commands(reader, word, depth + 1);
  else if (word.end - word.start >= 2 && *word.start == '[' && word.end[-1] == ']')
    read_commands(reader, (TclWord){word.start + 1, word.end - 1}, depth + 1);
}

// A list is read as commands too, which cuts it into the same words.
static void read_commands(Reader *reader, TclWord script, size_t depth) {
  for (TclWords command;
       depth <= DEEPEST_TCL_BODY && (command = tcl_take_command(reader->arena, &script)).n_items;) {
    follow_database(reader, command);
    for (size_t i = 0; i < command.n_items; i++) {
      // As in "execsql COMMIT".
      bool may_be_bare = i && TCL_WORD_IS_ONE_OF(command.items[i - 1], "execsql", "eval");
      if (!is_never_run(command, i))
        read_word(reader, command.items[i], may_be_bare, depth);
    }
  }
}

static TestStatements read_test(Arena *arena, const char *text) {
  Reader reader = {arena, .counted = text, .position = {1, 1}};
  start_database(&reader);
  read_commands(&reader, (TclWord){text, text + strlen(text)}, 0);
  return reader.found;
}

const SuiteRules SQLITE_SUITE_RULES = {
    .patterns = (const char *const[]){"test/*.test", "ext/*/*.test", "ext/*/test/*.test", NULL},
    .read = read_test,
    .table_functions = (const char *const[]){"generate_series", "json_each", "json_tree",
                                             "jsonb_each", "jsonb_tree", NULL},
};
