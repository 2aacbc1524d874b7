// Text and values as Tcl source, in which nothing is substituted.
#ifndef PLANFUZZ_ENGINES_SQLITE_FINDINGS_TCL_TEXT_H
#define PLANFUZZ_ENGINES_SQLITE_FINDINGS_TCL_TEXT_H

#include "grammar/values/rows.h"

// One word that stands for exactly `text`.
const char *tcl_word(Arena *arena, const char *text);
// The list that execsql gives for these rows, under `db null NULL`. Returns NULL if they hold what
// such a list cannot show exactly, such as a blob or a real of many digits.
const char *tcl_list_of(Arena *arena, const Rows *rows);

#endif
