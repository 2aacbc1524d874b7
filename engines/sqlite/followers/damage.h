// What a script has damaged in SQLite, and how far that reaches (harness/subject/trust.h).
//
// No pragma does damage by itself. It takes a row stored while CHECK was ignored, a LIKE in the
// schema that changes its meaning, a schema or a shadow table edited by hand, or an undo without a
// journal. damage_tracking.c keeps the record. A zeroed Damage is that of a new database.
#ifndef PLANFUZZ_ENGINES_SQLITE_FOLLOWERS_DAMAGE_H
#define PLANFUZZ_ENGINES_SQLITE_FOLLOWERS_DAMAGE_H

#include "harness/subject/hooks.h"

// The settings of one connection under which a script can do damage, as the engine reports them.
typedef struct {
  bool ignores_checks;
  bool has_redefined_like;
  bool like_has_case;
  bool can_write_schema;
  bool lacks_journal;
  bool has_page_limit;
  bool alters_as_of_old;
} UnsafePragmas;

typedef struct {
  UnsafePragmas pragmas;
  bool has_unchecked_rows;
  bool has_forged_statistics;
  bool has_edited_schema;
  bool may_be_corrupt;
  bool schema_cannot_reload;
  // It has set a pragma that changes what names stand for, or what a schema may hold.
  bool has_changed_naming;
  // It has let SQLite skip a sync, or keep a journal off the disk.
  bool has_given_up_durability;
  DamagedTables tables;
} Damage;

extern const Follower DAMAGE_FOLLOWER;

Damage *damage_of(const Subject *subject);
// For another follower that has lost track of what a table holds.
void distrust_table(const Subject *subject, const char *name);

// Whether the catalog can be relied on to say what the names of that statement mean to the engine.
bool catalog_is_sound(const Subject *subject);

bool integrity_must_hold(const Damage *damage);
// Whether a check can write to the database and then take that back.
bool undo_is_safe(const Damage *damage);

// Whether the script itself may have brought on this unexpected error.
bool comes_from_damage(const Subject *subject, const Side *failed);
// Why the script itself may have made integrity_check say all of this, or REASON_NONE.
Reason excuse_of_complaints(const Subject *subject, const Rows *report);

#endif
