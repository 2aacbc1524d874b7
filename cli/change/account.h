// The account of what a run has tested of a change, as the `change` of summary.json. The terminal
// and the report are both written from that.
#ifndef PLANFUZZ_CLI_CHANGE_ACCOUNT_H
#define PLANFUZZ_CLI_CHANGE_ACCOUNT_H

#include "cli/change/change.h"

#include <jansson.h>

// It has only the totals unless the run `is_over`.
json_t *account_json(Arena *arena, const Change *change, double cpu_s, bool is_over);

// ---- Its parts in words ----

// Of a member of `functions`, such as "3 of 4 lines checked; 5 of 8 inversions noticed".
const char *account_score_text(Arena *arena, const json_t *function);
// Of a member of `ranges`, such as "src/where.c:10-14" and "checked by 831 statements".
const char *account_place_text(Arena *arena, const json_t *function, const json_t *range);
const char *account_state_text(Arena *arena, const json_t *range);
// Of a member of `unnoticed`, such as "`n>1` was never true".
const char *account_way_text(Arena *arena, const json_t *way);
// A sentence on the lines that do not count, or "".
const char *account_left_out_text(Arena *arena, const json_t *account);

#endif
