// The one map of an engine's source: for each line that its compiler reads, the file and the line
// that its authors know. Edges, flip sites, diffs and coverage are all named by it. A function's
// name comes with the compiler's record, since the text alone does not always show it.
//
// An engine's recipe gathers its code into one file, the unit, and mostly builds from that.
#ifndef PLANFUZZ_HARNESS_SOURCE_SOURCE_MAP_H
#define PLANFUZZ_HARNESS_SOURCE_SOURCE_MAP_H

#include "grammar/base/string_list.h"

typedef struct {
  const char *text;
  // The file that it was taken from, without folders, and its number there.
  const char *file;
  size_t number;
} SourceLine;

typedef struct SourceRules SourceRules;
typedef struct ChangeRules ChangeRules;

// The lines of a unit, in order.
typedef struct {
  SourceLine *lines;
  size_t n_lines;
  const SourceRules *rules;
  // Where the rules compile files apart: the index of each one's first line.
  size_t *file_starts;
  size_t n_file_starts;
} SourceMap;

// How one kind of engine lays its source out. Lists end with NULL.
struct SourceRules {
  // Its name, in the folder that the recipe gives as "source".
  const char *unit;
  // The compiler's records name the files that the unit was made of, and not the unit.
  bool compiles_files_apart;
  // The key in summary.json for the number of a line in the unit.
  const char *unit_line_key;
  // Corrects `file` and `number`, which at first are the unit's own.
  void (*trace_lines)(Arena *arena, SourceMap *map);
  // A basic regular expression for the lines that any edit changes, such as a hash of the source.
  const char *stamp_pattern;
  // A path that every checkout has.
  const char *checkout_mark;
  // A checkout's files are in these folders, or in folders directly below them.
  const char *const *folders;
  const char *const *optimiser_files;
  // The files and the functions whose conditions are never suspects (flips.h).
  const char *const *unflipped;
  const ChangeRules *changes;
};

// The lines point into `text`, which is overwritten.
SourceMap source_map_parse(Arena *arena, const SourceRules *rules, char *text);
// The line that a compiler's record names, or NULL if that is not in the unit.
const SourceLine *source_map_find(const SourceMap *map, const char *path, size_t number);

// Only a function or a definition ends with a brace in the first column.
static inline bool ends_function(const SourceLine *line) {
  return line->text[0] == '}';
}

bool is_listed(const char *const *list, const char *name);

#endif
