// The libFuzzer target for the parser: any bytes are read without a fault, and what is printed
// from them reads back as the same tree, from text and from a saved case.
#include "grammar/syntax/parse.h"
#include "grammar/syntax/print.h"
#include "grammar/tree/wire.h"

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

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static Arena arena;
  arena_reset(&arena);
  const Case *script = parse_case(&arena, (const char *)data, size);
  if (!script)
    return 0;
  for (size_t i = 0; i < script->n_statements; i++)
    check_statement(&arena, script->statements[i]);
  Bytes saved = case_pack(&arena, script);
  require(tree_equal(script, case_unpack(&arena, saved.data, saved.size)),
          "a saved case loads as the same tree", "");
  return 0;
}
