// sqllogictest files, as scripts whose statements have expectations.
#ifndef PLANFUZZ_HARNESS_SCRIPT_RECORDS_H
#define PLANFUZZ_HARNESS_SCRIPT_RECORDS_H

#include "harness/script/directives.h"

typedef struct {
  // The lines of its SQL.
  size_t first_line;
  size_t last_line;
  Expectations expected;
} Record;

typedef struct {
  // The SQL of the records that are for SQLite, each on the lines that it has in the file.
  const char *sql;
  Record *items;
  size_t n_items;
  // The first line that is no part of the format. Its text is NULL if there is none.
  Note error;
} Records;

// `text` ends in a NUL, and its lines in LF.
bool looks_like_records(const char *text);
Records read_records(Arena *arena, const char *text);
// Gives each record's expectations to its last statement. `script` is the parsed `records->sql`.
void expect_records(const Records *records, const Script *script, Expectations **expectations);

#endif
