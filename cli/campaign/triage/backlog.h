// Cases that wait for triage, in OUT/untriaged, where they outlast the run.
//
// A shallow bug fires far more often than it can be reduced. So cases are grouped by the workers'
// guess at their cause. The case that is likeliest to be new goes first (novelty.h), and among
// equals one of the bucket that triage has seen least of. A bucket that overflows drops the least
// likely, or else the largest, and counts them. The choice does not depend on when cases are
// collected.
#ifndef PLANFUZZ_CLI_CAMPAIGN_TRIAGE_BACKLOG_H
#define PLANFUZZ_CLI_CAMPAIGN_TRIAGE_BACKLOG_H

#include "cli/campaign/triage/novelty.h"
#include "cli/findings/entry.h"
#include "harness/protocol/report_kind.h"

enum {
  CASES_PER_BUCKET = 200,
  // Crashes and hangs are slow to reduce, and old releases have many. After each, this many
  // mismatches go first, if they are waiting.
  MISMATCHES_PER_CRASH = 16,
};

typedef struct {
  char name[96];
  size_t size;
  double seen_s;
  // From an earlier run.
  bool is_leftover;
  // Both are zero unless it is a mismatch.
  FieldSet fields;
  double novelty;
} WaitingCase;

typedef struct {
  ReportKind kind;
  uint64_t key;
  size_t seen;
  size_t triaged;
  size_t dropped;
  // The entry that the latest of its cases turned out to be, or NULL.
  Entry *entry;
  // Its cases have had several causes, so those that it drops are no entry's hits.
  bool is_mixed;
  Novelty novelty;
  // By novelty, and then smallest first.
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
  size_t mismatches_owed;
} Backlog;

Backlog backlog_open(Arena *arena, const char *out, double now_s);
// Takes in what the workers have put in the inbox.
void backlog_collect(Arena *scratch, Backlog *backlog, double now_s);
// The bucket to take from, or NULL if nothing waits.
Bucket *backlog_next(const Backlog *backlog);
// The same, passing over crashes and hangs.
Bucket *backlog_next_mismatch(const Backlog *backlog);
bool bucket_is_mismatch(const Bucket *bucket);

// Of what may be a bug of the engine, and not of the base.
typedef struct {
  size_t waiting;
  size_t dropped;
  // Whether a bucket is half full.
  bool is_crowded;
  // Whether a mismatch waits that is likelier to be new than not.
  bool has_news;
} BacklogLoad;
BacklogLoad backlog_load(const Backlog *backlog);

// The file stays until the caller removes it.
WaitingCase backlog_take(Backlog *backlog, Bucket *bucket);
void backlog_put_back(Bucket *bucket, WaitingCase taken);
// Ranks the bucket's mismatches afresh, now that triage has come to the finding in that folder, or
// to none if it is NULL.
void backlog_learn(Arena *scratch, Bucket *bucket, const WaitingCase *taken, const char *folder);

#endif
