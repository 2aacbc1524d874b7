// A change to an engine, as the lines that differ from the base and the edges that run them.
#ifndef PLANFUZZ_CLI_CHANGE_CHANGE_H
#define PLANFUZZ_CLI_CHANGE_CHANGE_H

#include "cli/change/diff.h"
#include "cli/change/edge_lines.h"
#include "cli/change/exemptions.h"
#include "cli/system/rig.h"

typedef struct {
  // A line that was removed or replaced is the base's.
  Version version;
  // Its file has the path that it has in the checkout, if the engine is one.
  SourceLine source;
  // Its number in the unit.
  size_t unit_line;
  // NULL if no code was compiled from it.
  const LineTally *tally;
  // As far as the source says. tested.h has the last word.
  Exemption exemption;
  // NULL unless the line itself is as it was, and these two are as in its Use (uses.h).
  const char *use_of;
  size_t cause;
  // The grammar rule whose action it is part of, or NULL.
  const char *rule;
} ChangedLine;

// The changed lines of one function, macro or table, or those of a file that are in none.
typedef struct {
  // "" for the last.
  const char *name;
  // In the order of a diff. There is at least one.
  const ChangedLine *lines;
  size_t n_lines;
  // A script that runs some of them, or NULL (samples.h).
  const char *sample;
} ChangedPart;

typedef struct {
  Aim *aim;
  // Part by part.
  ChangedLine *lines;
  size_t n_lines;
  ChangedPart *parts;
  size_t n_parts;
  size_t n_causes;
  // The engine's unit, and the lines of all its edges.
  SourceMap map;
  EdgeLines edge_lines;
  // For each line of that unit, whether its constants are worth trying (constants.h).
  const bool *gives_constants;
} Change;

// Fills in the aim, which must be zeroed. Both libraries must suit edge_lines_of.
Change change_aim(Arena *arena, const Rig *rig, Aim *aim);

#endif
