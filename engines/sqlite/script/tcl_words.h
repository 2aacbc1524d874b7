// Cuts Tcl into commands and words, without running any of it.
#ifndef PLANFUZZ_ENGINES_SQLITE_SCRIPT_TCL_WORDS_H
#define PLANFUZZ_ENGINES_SQLITE_SCRIPT_TCL_WORDS_H

#include "grammar/base/arena.h"

#include <stdbool.h>

// Readers go no further into bodies within bodies.
enum { DEEPEST_TCL_BODY = 20 };

typedef struct {
  // Without its braces or quotes.
  const char *start;
  const char *end;
  bool is_braced;
  // Tcl would substitute nothing in it.
  bool is_literal;
} TclWord;

typedef struct {
  TclWord *items;
  size_t n_items;
} TclWords;

// Takes the next command off the front of `script`. It has no words only if there is none left.
TclWords tcl_take_command(Arena *arena, TclWord *script);
TclWords tcl_split_list(Arena *arena, TclWord list);

bool tcl_word_is(TclWord word, const char *text);
// `texts` ends with NULL.
bool tcl_word_is_one_of(TclWord word, const char *const *texts);
#define TCL_WORD_IS_ONE_OF(word, ...)                                                              \
  tcl_word_is_one_of((word), (const char *const[]){__VA_ARGS__, NULL})
bool tcl_word_holds(TclWord word, const char *text);
char *tcl_word_text(Arena *arena, TclWord word);

#endif
