// Reads SQLite's schema tables and pragmas into the session's catalog.
//
// Stored SQL that the tree can hold gives full knowledge. Any other table is OBJECT_OPAQUE. Only a
// view whose SQL the tree cannot hold stays unknown.
#ifndef PLANFUZZ_ENGINES_SQLITE_DRIVER_CATALOG_H
#define PLANFUZZ_ENGINES_SQLITE_DRIVER_CATALOG_H

#include "harness/subject/state.h"

// The driver's learn_relation and learn_schema.
bool sqlite_learn_relation(State *state, const char *name);
void sqlite_learn_schema(State *state, const char *schema);

// Learns anew which databases are attached, and what they hold.
void learn_attachments(State *state, Arena *scratch);
// The columns are seq, name and file.
Rows list_schemas(State *state, Arena *scratch);

// Whether it names one of SQLite's own tables, which describe the database.
bool is_reflective_name(const char *name);

#endif
