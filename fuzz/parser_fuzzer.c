// The libFuzzer target for the loader of users' files: SQL with the shell's commands, parameters
// and directives, sqllogictest, the engine's own tests and saved cases. Any bytes are loaded or
// refused without a crash. What is printed from SQL reads back as the same tree, from text and from
// a saved case.
#include "engines/engine_kind.h"
#include "fuzz/libfuzzer.h"
#include "grammar/syntax/parse.h"
#include "grammar/syntax/print.h"
#include "grammar/tree/wire.h"
#include "harness/script/input.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void require(bool holds, const char *property, const char *sql) {
  if (holds)
    return;
  fprintf(stderr, "ASSERTION FAILED: %s\n%s\n", property, sql);
  abort();
}

static void check_statement(Arena *arena, const Statement *statement) {
  const char *sql = print_statement(arena, statement);
  const Case *again = parse_case(arena, sql, strlen(sql));
  // The printer's parentheses can take a statement that was just within the limit past it.
  if (!again && tree_size(statement) > MAX_TREE_DEPTH / 2)
    return;
  require(again && again->n_statements == 1, "a printed statement reads as one statement", sql);
  require(tree_equal(statement, again->statements[0]), "it reads as the same tree", sql);
}

static void check_saving(Arena *arena, const Case *script) {
  Bytes saved = case_pack(arena, script);
  require(tree_equal(script, case_unpack(arena, saved.data, saved.size)),
          "a saved case loads as the same tree", "");
}

static void check_parser(Arena *arena, const uint8_t *data, size_t size) {
  const Case *script = parse_case(arena, (const char *)data, size);
  for (size_t i = 0; script && i < script->n_statements; i++)
    check_statement(arena, script->statements[i]);
  if (script)
    check_saving(arena, script);
}

// Reads all that `check` would of each statement.
static void check_script(Arena *arena, const InputFile *file) {
  const Script *script = file->script;
  require(script->n_statements == file->tree->n_statements, "each statement has a tree", "");
  for (size_t i = 0; i < script->n_statements; i++) {
    const ScriptStatement *statement = &script->statements[i];
    const Expectations *expected = file->directives.expectations[i];
    require(statement->tree == file->tree->statements[i] && statement->start.line > 0,
            "a statement has its own tree, and a line", statement->text);
    require(!file->places || i > 0 || !file->places[i].continues_block,
            "the first statement starts a block", statement->text);
    require(!expected || !expected->printed || *expected->printed->types,
            "a query record has a column", statement->text);
    require(strlen(engine_kind()->path_of_name(arena, statement->tree->new_name)) <=
                strlen(statement->tree->new_name),
            "a path is a part of its name", statement->text);
  }
}

// The loader writes to its bytes.
static void check_loader(Arena *arena, const uint8_t *data, size_t size) {
  enum { MOST_CONFIGURATIONS_TRIED = 4 };
  const char *error = NULL;
  Bytes bytes = {(uint8_t *)arena_text(arena, (const char *)data, size), size};
  const InputFile *file =
      input_from_bytes(arena, engine_kind()->scripts, "input.sql", bytes, &error);
  require(!file != !error, "a file is loaded, or refused with a message", "");
  if (!file)
    return;
  if (file->script)
    check_script(arena, file);
  for (size_t i = 0; i < file->directives.configurations && i < MOST_CONFIGURATIONS_TRIED; i++) {
    const Case *configured = configured_case(arena, file, i);
    print_case(arena, configured);
    check_saving(arena, configured);
  }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static Arena arena;
  arena_reset(&arena);
  check_parser(&arena, data, size);
  check_loader(&arena, data, size);
  return 0;
}
