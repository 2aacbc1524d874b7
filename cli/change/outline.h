// The structure of a unit (source_map.h) that is written in C: each line's code, and the functions,
// macros and tables that the lines belong to.
//
// It is read from the text, without the preprocessor. So it has both sides of each #if, and not the
// names that a macro pastes together.
#ifndef PLANFUZZ_CLI_CHANGE_OUTLINE_H
#define PLANFUZZ_CLI_CHANGE_OUTLINE_H

#include "harness/source/source_map.h"

#include <stdint.h>

#define NO_LINE SIZE_MAX

// A table is any variable with an initial value that is global or static.
typedef enum { DEFINES_FUNCTION, DEFINES_TABLE, DEFINES_MACRO } DefinitionKind;

typedef struct {
  const char *name;
  DefinitionKind kind;
  // Indexes of lines.
  size_t first;
  size_t end;
} Definition;

typedef struct {
  // Without comments, indentation or runs of spaces.
  const char *code;
  // Each may be NULL. The second is the innermost definition of any kind.
  const Definition *function;
  const Definition *definition;
  // How many braces are open where it starts, and the fewest that are open anywhere in it.
  int depth;
  int least_depth;
  // Whether the compiler has made code of it. That is left for the caller to fill in.
  bool can_run;
} OutlineLine;

typedef struct {
  SourceMap map;
  OutlineLine *lines;
  // Sorted by name.
  Definition *definitions;
  size_t n_definitions;
} Outline;

Outline outline_of(Arena *arena, SourceMap map);

// A name, a number, a string or one other character of a line's code.
typedef struct {
  const char *start;
  size_t length;
} CodeToken;

// The first token at or after `code`. Its length is 0 at the end of the line.
CodeToken token_at(const char *code);
#define FOR_EACH_TOKEN(token, code)                                                                \
  for (CodeToken token = token_at(code); (token).length;                                           \
       (token) = token_at((token).start + (token).length))

typedef struct {
  const Definition *items;
  size_t n_items;
} Definitions;

// There may be several, as on both sides of an #if.
Definitions definitions_named(const Outline *outline, CodeToken name);
// Of a switch.
bool is_label(const OutlineLine *line);
// The first line of the statement that this line of a function is part of.
size_t statement_start(const Outline *outline, size_t line);

#endif
