// What a run has tested of a change, for its verdict, the terminal and summary.json.
#ifndef PLANFUZZ_CLI_CHANGE_TESTED_H
#define PLANFUZZ_CLI_CHANGE_TESTED_H

#include "cli/change/change.h"

#include <jansson.h>

// Whether it has lines that can run, and none has.
bool change_was_missed(const Change *change);
void change_print(Arena *arena, const Change *change);
// The `change` of summary.json. Its `lines` are left out unless `lists_lines`.
json_t *change_json(const Change *change, bool lists_lines);

#endif
