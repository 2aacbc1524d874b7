// What a script has damaged, so that no oracle's rule holds of it. Only the engine's followers can
// tell (hooks.h). Without them, a script is taken to damage nothing.
#ifndef PLANFUZZ_HARNESS_SUBJECT_TRUST_H
#define PLANFUZZ_HARNESS_SUBJECT_TRUST_H

#include "grammar/base/string_list.h"
#include "harness/subject/subject.h"

// No mismatch counts in a statement that uses one of these.
typedef struct {
  bool includes_all;
  Strings names;
} DamagedTables;

// Whether a table, or all that a bound statement names, hold what the schema says they do.
bool table_is_sound(const Subject *subject, const char *name);
bool tables_are_sound(const Subject *subject, const Bound *bound);
// The same for all that the statement under test uses, through triggers and foreign keys too. It
// need not bind, and need not have run.
bool uses_only_sound_tables(const Subject *subject);
// Whether it has damaged a table, or may have corrupted the database.
bool has_any_damage(const Subject *subject);

#endif
