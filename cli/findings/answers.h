// The two answers of a mismatch, cut down to what a person reads: `answers` in finding.json.
#ifndef PLANFUZZ_CLI_FINDINGS_ANSWERS_H
#define PLANFUZZ_CLI_FINDINGS_ANSWERS_H

#include "grammar/base/string_list.h"
#include "harness/triage/finding.h"

#include <jansson.h>

typedef enum {
  // The two differ, and nothing says which is right.
  ROLE_FIRST,
  ROLE_SECOND,
  ROLE_WRONG,
  ROLE_RIGHT,
  // The base's, or the reference's.
  ROLE_OTHER_ENGINE,
  ROLE_COUNT
} AnswerRole;

// No string is NULL.
typedef struct {
  AnswerRole role;
  // Both are "" where no query gave it, as when the model did.
  const char *query;
  const char *plan;
  // What stands in place of rows, such as an error, or else "".
  const char *outcome;
  // The first few, as SQL literals. Those that the other answer lacks come first.
  Strings rows;
  size_t row_count;
  size_t rows_only_here;
} ShownAnswer;

// Two, of which any wrong one is the first. None for a crash, or in an entry of 0.1 or 0.2.
typedef struct {
  ShownAnswer *items;
  size_t n_items;
} ShownAnswers;

ShownAnswers answers_of_finding(Arena *arena, const Finding *finding);
// NULL if there are none.
json_t *answers_json(ShownAnswers answers);
ShownAnswers answers_of_json(Arena *arena, const json_t *array);

// Such as "should give".
const char *answer_caption(const ShownAnswer *answer);
// Its outcome, or its first rows in parentheses.
const char *answer_in_brief(Arena *arena, const ShownAnswer *answer);

#endif
