// A folder of findings: one entry for each cause. Every change is on disk before the call returns.
#ifndef PLANFUZZ_CLI_FINDINGS_FINDINGS_H
#define PLANFUZZ_CLI_FINDINGS_FINDINGS_H

#include "cli/findings/entry.h"

typedef struct {
  // Holds the entries.
  Arena *arena;
  const char *folder;
  // Those on the user's tables first, and otherwise the first seen first.
  Entry **entries;
  size_t n_entries;
} Findings;

// A missing folder is an empty one.
Findings findings_open(Arena *arena, const char *folder);
const char *entry_folder(Arena *arena, const Findings *findings, const Entry *entry);

// Takes in the finding that triage has left in `staged`. It becomes a new entry, or one more hit
// of the entry that it is most like (likeness.h). If it surely has that cause, and is the plainer
// case, it takes the place of the entry's case. Returns the entry.
Entry *findings_add(Arena *scratch, Findings *findings, const char *staged, double seen_s);
// Gives the entry the staged case, as a later engine runs it.
void findings_refresh(Arena *scratch, Findings *findings, Entry *entry, const char *staged);
// Counts hits that were not reduced.
void findings_credit(Arena *scratch, Findings *findings, Entry *entry, json_int_t hits);
// Moves the entry's folder into `folder`, and forgets it.
void findings_move_out(Arena *scratch, Findings *findings, const Entry *entry, const char *folder);
// Marks the entries whose case makes one of these tables, and puts them first.
void findings_note_users_tables(Arena *scratch, Findings *findings, Strings tables);

// Some of the entries, to be read.
Findings findings_where(Arena *arena, Findings findings, bool (*test)(const Entry *));
size_t findings_hit(const Findings *findings);
size_t findings_gone(const Findings *findings);

#endif
