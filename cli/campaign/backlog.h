// Cases that wait for triage, in OUT/untriaged, where they outlast the run.
//
// A shallow bug fires far more often than it can be reduced. So cases are grouped by the workers'
// guess at their cause, each such bucket keeps only its few smallest, and the bucket that triage
// has seen least of goes first. The choice does not depend on when cases are collected.
#ifndef PLANFUZZ_CLI_CAMPAIGN_BACKLOG_H
#define PLANFUZZ_CLI_CAMPAIGN_BACKLOG_H

#include "cli/findings/findings.h"

#include <stdint.h>

enum {
  CASES_PER_BUCKET = 4,
  // Crashes and hangs are slow to reduce, and old releases have many. After each, this many
  // mismatches go first, if they are waiting.
  MISMATCHES_PER_CRASH = 16,
};

typedef struct {
  char name[96];
  size_t size;
  double seen_s;
} WaitingCase;

typedef struct {
  // "mismatch", "crash" or "timeout".
  char kind[16];
  uint64_t key;
  size_t seen;
  size_t triaged;
  // Cases that were dropped, and have not yet been counted as hits.
  json_int_t surplus;
  // What the latest of its cases turned out to be, or NULL.
  json_t *record;
  // Smallest first.
  WaitingCase waiting[CASES_PER_BUCKET + 1];
  size_t n_waiting;
} Bucket;

typedef struct {
  // Holds the buckets.
  Arena *arena;
  const char *inbox;
  const char *folder;
  Bucket **buckets;
  size_t n_buckets;
  size_t n_waiting;
  size_t mismatches_owed;
} Backlog;

Backlog backlog_open(Arena *arena, const char *out);
// Takes in what the workers have put in the inbox.
void backlog_collect(Arena *scratch, Backlog *backlog, double now_s);
// The bucket to take from, or NULL if nothing waits.
Bucket *backlog_next(const Backlog *backlog);
// The same, passing over crashes and hangs.
Bucket *backlog_next_mismatch(const Backlog *backlog);
bool bucket_is_mismatch(const Bucket *bucket);
// Whether a case waits in a bucket from which none has been taken.
bool backlog_has_untried(const Backlog *backlog);
// The file stays until the caller removes it.
WaitingCase backlog_take(Backlog *backlog, Bucket *bucket);

#endif
