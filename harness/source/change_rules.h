// What an account of a change has to know of one kind of engine's source.
#ifndef PLANFUZZ_HARNESS_SOURCE_CHANGE_RULES_H
#define PLANFUZZ_HARNESS_SOURCE_CHANGE_RULES_H

#include "harness/source/source_map.h"

// Lists end with NULL. Patterns are extended regular expressions, and code has no comments, no
// indentation and no runs of spaces.
struct ChangeRules {
  // The grammar rule whose action this line of the unit labels, or NULL.
  const char *(*grammar_rule)(Arena *arena, const SourceLine *line);
  // Overwrites the numbers in a line's code that any edit of the grammar changes.
  void (*mask_numbering)(char *code);
  // Matches the names, and the files, of the macros and tables whose changes mean nothing.
  const char *ignored;

  // The code of a public function starts with this.
  const char *public_mark;
  // The public functions that the driver calls.
  const char *const *entry_points;
  // The files, functions and tables of which no checked statement can choose what runs.
  const char *const *out_of_reach;

  // Matches the code of a statement that reports a failure.
  const char *failure_statement;
  // Matches the code of a line that opens a block for a failure, after that of the line before it.
  const char *failure_test;
};

#endif
