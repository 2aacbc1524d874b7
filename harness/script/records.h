// sqllogictest files, as scripts whose statements have expectations.
#ifndef PLANFUZZ_HARNESS_SCRIPT_RECORDS_H
#define PLANFUZZ_HARNESS_SCRIPT_RECORDS_H

#include "harness/script/script_rules.h"

// `text` ends in a NUL, and its lines in LF.
bool looks_like_records(const char *text);
// Adds a block for each record that is for this kind of engine, and a notice for SQL that the
// original runner would not run either. Returns the first line that is no part of the format, or a
// Note without text.
Note read_records(Arena *arena, const ScriptRules *rules, const char *text, Blocks *blocks,
                  Notes *notices);

#endif
