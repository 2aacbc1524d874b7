// What must be known of a statement before it goes down the pipe. Only its tokens are at hand.
#ifndef PLANFUZZ_ENGINES_PIPE_SQL_TEXT_H
#define PLANFUZZ_ENGINES_PIPE_SQL_TEXT_H

#include "engines/pipe/client.h"

typedef enum { SQL_READS, SQL_INSERTS, SQL_CHANGES_ROWS, SQL_OTHER } SqlKind;
SqlKind kind_of_sql(const char *sql);

// The engine's disk is the real one, so such a statement is never sent.
bool may_open_file(Arena *arena, const char *sql);

// The checks write too, and no statement sets a connection's counters back. So this has changes(),
// total_changes() and last_insert_rowid() start from what the script's `own` statements have left,
// where the connection's `actual` figures differ.
const char *with_own_counters(Arena *arena, const char *sql, const ConnectionState *own,
                              const ConnectionState *actual);

#endif
