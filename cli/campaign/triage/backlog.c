#include "cli/campaign/triage/backlog.h"

#include "cli/system/files.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { TURNS_FOR_A_FIX = 3 };

// NULL for a file that someone else has put there.
static Bucket *bucket_for(Backlog *backlog, const char *name) {
  Bucket wanted = {0};
  if (!report_name_parse(name, &wanted.kind, &wanted.key))
    return NULL;
  for (size_t i = 0; i < backlog->n_buckets; i++)
    if (backlog->buckets[i]->key == wanted.key && backlog->buckets[i]->kind == wanted.kind)
      return backlog->buckets[i];
  Bucket *bucket = arena_copy(backlog->arena, &wanted, sizeof wanted);
  PUSH(backlog->arena, backlog, buckets, bucket);
  return bucket;
}

void backlog_put_back(Bucket *bucket, WaitingCase taken) {
  size_t at = bucket->n_waiting++;
  for (; at > 0 && bucket->waiting[at - 1].size > taken.size; at--)
    bucket->waiting[at] = bucket->waiting[at - 1];
  bucket->waiting[at] = taken;
}

// The name ends in "@SECONDS".
static void admit(Arena *scratch, Backlog *backlog, const char *name) {
  struct stat status;
  WaitingCase arrival = {0};
  const char *time = strrchr(name, '@');
  Bucket *bucket = time && strlen(name) < sizeof arrival.name ? bucket_for(backlog, name) : NULL;
  if (!bucket || stat(path_join(scratch, backlog->folder, name), &status) != 0)
    return;
  memcpy(arrival.name, name, strlen(name));
  arrival.size = (size_t)status.st_size;
  arrival.seen_s = strtod(time + 1, NULL);
  backlog_put_back(bucket, arrival);
  bucket->seen++;
  if (bucket->n_waiting <= CASES_PER_BUCKET)
    return;
  path_remove(path_join(scratch, backlog->folder, bucket->waiting[--bucket->n_waiting].name));
  bucket->dropped++;
}

Backlog backlog_open(Arena *arena, const char *out, double now_s) {
  Backlog backlog = {arena, path_join(arena, out, ".state/inbox"),
                     path_join(arena, out, "untriaged")};
  folder_make(backlog.inbox);
  folder_make(backlog.folder);
  Strings names = folder_list(arena, backlog.folder);
  for (size_t i = 0; i < names.n_items; i++)
    admit(arena, &backlog, names.items[i]);
  backlog_collect(arena, &backlog, now_s);
  for (size_t i = 0; i < backlog.n_buckets; i++) {
    for (size_t j = 0; j < backlog.buckets[i]->n_waiting; j++)
      backlog.buckets[i]->waiting[j].is_leftover = true;
  }
  return backlog;
}

void backlog_collect(Arena *scratch, Backlog *backlog, double now_s) {
  Strings names = folder_list(scratch, backlog->inbox);
  for (size_t i = 0; i < names.n_items; i++) {
    const char *name = arena_format(scratch, "%s@%.3f", names.items[i], now_s);
    file_move(path_join(scratch, backlog->inbox, names.items[i]),
              path_join(scratch, backlog->folder, name));
    admit(scratch, backlog, name);
  }
}

bool bucket_is_mismatch(const Bucket *bucket) {
  return bucket->kind == REPORT_MISMATCH;
}

static bool may_be_a_bug(const Bucket *bucket) {
  return bucket->kind != REPORT_FIXED;
}

static bool goes_before(const Bucket *a, const Bucket *b, bool mismatches_first) {
  if (may_be_a_bug(a) != may_be_a_bug(b))
    return may_be_a_bug(a);
  if (bucket_is_mismatch(a) != bucket_is_mismatch(b) &&
      (mismatches_first || a->triaged == b->triaged))
    return bucket_is_mismatch(a);
  if (a->triaged != b->triaged)
    return a->triaged < b->triaged;
  return a->seen != b->seen ? a->seen < b->seen : a->key < b->key;
}

static Bucket *first_in_line(const Backlog *backlog, bool mismatches_first) {
  Bucket *best = NULL;
  for (size_t i = 0; i < backlog->n_buckets; i++) {
    Bucket *bucket = backlog->buckets[i];
    // A few cases are enough to list a fix.
    bool is_wanted = may_be_a_bug(bucket) || bucket->triaged < TURNS_FOR_A_FIX;
    if (bucket->n_waiting && is_wanted && (!best || goes_before(bucket, best, mismatches_first)))
      best = bucket;
  }
  return best;
}

Bucket *backlog_next(const Backlog *backlog) {
  return first_in_line(backlog, backlog->mismatches_owed > 0);
}

Bucket *backlog_next_mismatch(const Backlog *backlog) {
  Bucket *bucket = first_in_line(backlog, true);
  return bucket && bucket_is_mismatch(bucket) ? bucket : NULL;
}

BacklogLoad backlog_load(const Backlog *backlog) {
  BacklogLoad load = {0};
  FOR_EACH(bucket, backlog->buckets, backlog->n_buckets) {
    if (!may_be_a_bug(*bucket))
      continue;
    load.waiting += (*bucket)->n_waiting;
    load.dropped += (*bucket)->dropped;
    load.is_crowded |= (*bucket)->n_waiting > CASES_PER_BUCKET / 2;
  }
  return load;
}

WaitingCase backlog_take(Backlog *backlog, Bucket *bucket) {
  WaitingCase taken = bucket->waiting[0];
  memmove(bucket->waiting, bucket->waiting + 1, --bucket->n_waiting * sizeof taken);
  bucket->triaged++;
  if (!bucket_is_mismatch(bucket))
    backlog->mismatches_owed = MISMATCHES_PER_CRASH;
  else if (backlog->mismatches_owed)
    backlog->mismatches_owed--;
  return taken;
}
