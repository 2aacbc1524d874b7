// sqllogictest files, as scripts whose statements have expectations.
#ifndef PLANFUZZ_HARNESS_SCRIPT_RECORDS_H
#define PLANFUZZ_HARNESS_SCRIPT_RECORDS_H

#include "harness/script/blocks.h"

typedef struct {
  // One for each record that is for this kind of engine.
  Blocks blocks;
  // About SQL that the original runner would not run either.
  Notes notices;
  // The first line that is no part of the format. Its text is NULL if there is none.
  Note error;
} Records;

// `text` ends in a NUL, and its lines in LF.
bool looks_like_records(const char *text);
Records *read_records(Arena *arena, const ScriptRules *rules, const char *text);

#endif
