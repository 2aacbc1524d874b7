// Keeps the record of damage (damage.h) up to date as a script runs.
#ifndef PLANFUZZ_HARNESS_AMBIGUITY_DAMAGE_TRACKING_H
#define PLANFUZZ_HARNESS_AMBIGUITY_DAMAGE_TRACKING_H

#include "harness/ambiguity/damage.h"

// Goes before the statement runs: the rows of the schema if it may edit them, and otherwise NULL.
const Rows *schema_to_be_edited(const Subject *subject);
// Goes after it has run, and the catalog has followed it.
void track_damage(const Subject *subject, const Rows *schema_before);

// Takes up the settings of another connection, or of a new one. `catalog` is the old one's.
void damage_switch_connection(Damage *damage, UnsafePragmas pragmas, const Catalog *catalog,
                              Arena *lasting);

#endif
