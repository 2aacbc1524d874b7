// A session's database as statements that make it again.
#ifndef PLANFUZZ_HARNESS_SESSION_DUMP_H
#define PLANFUZZ_HARNESS_SESSION_DUMP_H

#include "harness/session/session.h"

typedef enum {
  // With rowids and statistics.
  DUMP_EVERYTHING,
  // The first few rows of each table, with long values cut short.
  DUMP_SAMPLE,
} DumpExtent;

// NULL if a table is past the session's budget for one answer.
Case *session_dump(Session *session, Arena *arena, DumpExtent extent);

// Gives the generator a hold on a source whose `columns` are noted: it appends a view of it, and a
// plain table with a sample of its rows. It appends nothing if the source cannot stand alone.
void session_add_stand_ins(Session *session, Arena *arena, const Source *source, Case *script);

#endif
