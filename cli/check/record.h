// Asks about a statement's Record (record.proto), gives it as JSON, and counts records.
#ifndef PLANFUZZ_CLI_CHECK_RECORD_H
#define PLANFUZZ_CLI_CHECK_RECORD_H

#include "cli/check/record.pb-c.h"
#include "grammar/base/arena.h"

#include <jansson.h>
#include <stdbool.h>

// The failure that an oracle has found, or NULL.
const Failure *mismatch_of(const Record *record);
// Whether its answer is not the one that the file expects.
bool fails_directive(const Record *record);
// Takes that failure back, as one that the base has too.
void inherit_mismatch(Record *record);
// As users read it, such as "wrong-result" or "bad-input".
const char *failure_kind_name(const Failure *failure);
// As `check --json` prints it. docs/sql-files.md lists the keys.
json_t *record_json(Arena *arena, const Record *record);

// Counts of statements.
typedef struct {
  size_t failed;
  // With a verdict from a check or a directive.
  size_t decided;
  size_t queries;
  size_t queries_decided;
  size_t unchecked;
  // With checks, none of which had a verdict.
  size_t inconclusive;
  size_t inherited;
  size_t fixed;
  size_t changed;
  size_t slower;
  size_t not_compiled;
  bool last_did_not_compile;
} RecordCounts;

void count_record(RecordCounts *counts, const Record *record);

#endif
