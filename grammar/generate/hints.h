// What a change to an engine suggests to the generator: the constants of its code, as values to
// try, and the SQL functions that it has added.
#ifndef PLANFUZZ_GRAMMAR_GENERATE_HINTS_H
#define PLANFUZZ_GRAMMAR_GENERATE_HINTS_H

#include "grammar/tree/dialect.h"

enum { MOST_CONSTANTS = 2048, LONGEST_CONSTANT = 39 };

typedef enum { CONSTANT_IS_INTEGER, CONSTANT_IS_REAL, CONSTANT_IS_TEXT } ConstantKind;

typedef struct {
  ConstantKind kind;
  // The code may mean it with a sign or without.
  uint64_t integer;
  double real;
  // A string, or one character. It is valid UTF-8.
  char text[LONGEST_CONSTANT + 1];
} Constant;

// In the order in which the code has them, since it looks for one character after another. Plain
// data, so that processes can share it.
typedef struct {
  size_t count;
  Constant items[MOST_CONSTANTS];
} Constants;

// These do nothing if the list is full or has it already, or if no SQL literal could hold it.
void constants_add_integer(Constants *constants, uint64_t integer);
void constants_add_real(Constants *constants, double real);
void constants_add_text(Constants *constants, const char *text, size_t length);

typedef struct {
  Fn fn;
  // NULL if sql.proto lists it.
  const UnlistedFunction *unlisted;
} NewFunction;

typedef struct {
  NewFunction *items;
  size_t n_items;
} NewFunctions;

// Those that the engine has and the base lacks, and that the generator may call. Of those that
// sql.proto lists it has only the scalars, since any query draws the others.
NewFunctions new_functions_of(Arena *arena, Dialect engine, Dialect base);

// When it is zeroed, it changes no draw.
typedef struct {
  const Constants *constants;
  NewFunctions functions;
} Hints;

#endif
