// What a script has done to suspend the oracles' rules, and how far that reaches.
//
// No pragma does so by itself. It takes a row stored while CHECK was ignored, a LIKE in the schema
// that changes its meaning, a schema edited by hand, or an undo without a journal. A zeroed Trust
// is that of a new database.
#ifndef PLANFUZZ_HARNESS_SESSION_DOUBT_TRUST_H
#define PLANFUZZ_HARNESS_SESSION_DOUBT_TRUST_H

#include "grammar/bind/bind.h"
#include "harness/engine/database.h"

typedef struct {
  // Settings, as the engine reports them.
  bool ignores_checks;
  bool like_has_case;
  bool can_write_schema;
  bool lacks_journal;
  bool has_page_limit;
  bool alters_as_of_old;
  // What has come of them.
  bool has_unchecked_rows;
  bool has_forged_statistics;
  bool has_edited_schema;
  bool may_be_corrupt;
  bool schema_cannot_reload;
  bool doubts_every_table;
  // Each of its schemas then locks the other out.
  bool has_file_twice;
  const char **doubted_tables;
  size_t n_doubted_tables;
} Trust;

// One statement of the script, and where to keep what is learnt from it.
typedef struct {
  Database *database;
  Catalog *catalog;
  Arena *lasting;
  Arena *scratch;
  const Statement *statement;
  const char *sql;
} TrustEvent;

// Goes before the statement runs. Its result is for trust_after.
Rows trust_before(const Trust *trust, const TrustEvent *event);
void trust_after(Trust *trust, const TrustEvent *event, Rows schema_before, Status status,
                 const Effects *effects);

// Takes up the settings of another connection, or of a new one. `catalog` is the old one's.
void trust_after_switching(Trust *trust, const Trust *settings, const Catalog *catalog,
                           Arena *lasting);

// No mismatch counts from now on in a statement that uses that name.
void trust_doubt_table(Trust *trust, Arena *lasting, const char *name);

// Whether a table, or all that a statement uses, hold what the schema says they do.
bool trust_in_table(const Trust *trust, const char *name);
bool trust_in_tables(const Trust *trust, const Bound *bound);
bool trust_in_integrity(const Trust *trust);
// Whether the script itself may have brought on this unexpected error.
bool trust_explains_error(const Trust *trust, const Catalog *catalog, Arena *scratch,
                          const char *sql, const Answer *answer);
// Whether the text names a virtual table that the script may have damaged.
bool trust_doubts_virtual_table(const Trust *trust, const Catalog *catalog, const char *text);
// Whether a check can write to the database and then take that back.
bool trust_in_undo(const Trust *trust);

#endif
