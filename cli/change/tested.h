// How much of a change a run has tested, and whether that earns a pass.
#ifndef PLANFUZZ_CLI_CHANGE_TESTED_H
#define PLANFUZZ_CLI_CHANGE_TESTED_H

#include "cli/change/change.h"

enum { USUAL_MIN_CHECKED = 75 };

typedef enum { NEVER_REACHED, REACHED, CHECKED, NO_CODE, LINE_STATE_COUNT } LineState;
LineState state_of_line(const ChangedLine *line);

typedef struct {
  // Of the lines that count.
  size_t lines;
  size_t reached;
  size_t checked;
  size_t ways;
  size_t noticed;
} Score;

typedef struct {
  Score score;
  // For each line of the change. A line that is checked counts though it handles a failure or
  // seemed out of reach, and all the uses of one macro or table count as one line.
  Exemption *exemptions;
  // For each tally of the aim, its line.
  const ChangedLine **lines;
} Tested;

Tested change_tested(Arena *arena, const Change *change);
// A line that does not count has no ways that do, unless it is a further use.
bool way_counts(const Change *change, const Tested *tested, const Way *way);
Score score_of_part(const Change *change, const Tested *tested, const ChangedPart *part);

// Why less than that percentage has been checked and what to do about it, or NULL.
const char *change_why_no_verdict(Arena *arena, const Change *change, unsigned min_checked);

#endif
