#include "cli/campaign/triage/backlog.h"

#include "cli/system/files.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { TURNS_FOR_A_FIX = 3 };

// NULL for a file that someone else has put there.
static Bucket *bucket_for(Backlog *backlog, const char *name) {
  Bucket wanted = {.novelty = {backlog->arena}};
  if (!report_name_parse(name, &wanted.kind, &wanted.key))
    return NULL;
  for (size_t i = 0; i < backlog->n_buckets; i++)
    if (backlog->buckets[i]->key == wanted.key && backlog->buckets[i]->kind == wanted.kind)
      return backlog->buckets[i];
  Bucket *bucket = arena_copy(backlog->arena, &wanted, sizeof wanted);
  PUSH(backlog->arena, backlog, buckets, bucket);
  return bucket;
}

static bool waits_longer(const WaitingCase *a, const WaitingCase *b) {
  return a->novelty != b->novelty ? a->novelty < b->novelty : a->size > b->size;
}

void backlog_put_back(Bucket *bucket, WaitingCase taken) {
  size_t at = bucket->n_waiting++;
  for (; at > 0 && waits_longer(&bucket->waiting[at - 1], &taken); at--)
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
  if (bucket_is_mismatch(bucket)) {
    Bytes packed = file_read(scratch, path_join(scratch, backlog->folder, name), SIZE_MAX);
    arrival.fields = field_set_of(case_unpack(scratch, packed.data, packed.size));
    arrival.novelty = novelty_of(&bucket->novelty, &arrival.fields);
  }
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

// A bucket of crashes is one place in its source, so a second case of it is little news.
static double novelty_of_next(const Bucket *bucket) {
  return bucket_is_mismatch(bucket) ? bucket->waiting[0].novelty
                                    : 1 / (1 + 3 * (double)bucket->triaged);
}

static bool goes_before(const Bucket *a, const Bucket *b, bool mismatches_first) {
  if (may_be_a_bug(a) != may_be_a_bug(b))
    return may_be_a_bug(a);
  if (bucket_is_mismatch(a) != bucket_is_mismatch(b) && mismatches_first)
    return bucket_is_mismatch(a);
  if (novelty_of_next(a) != novelty_of_next(b))
    return novelty_of_next(a) > novelty_of_next(b);
  if (bucket_is_mismatch(a) != bucket_is_mismatch(b) && a->triaged == b->triaged)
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
    load.has_news |= (*bucket)->n_waiting && (*bucket)->waiting[0].novelty > 0.5;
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

static void rank_afresh(Bucket *bucket) {
  size_t count = bucket->n_waiting;
  for (bucket->n_waiting = 0; bucket->n_waiting < count;) {
    WaitingCase next = bucket->waiting[bucket->n_waiting];
    next.novelty = novelty_of(&bucket->novelty, &next.fields);
    backlog_put_back(bucket, next);
  }
}

void backlog_learn(Arena *scratch, Bucket *bucket, const WaitingCase *taken, const char *folder) {
  if (!bucket_is_mismatch(bucket))
    return;
  const Entry *entry = folder ? entry_read(scratch, folder) : NULL;
  // An error that is known by its message alone has the same cause as its whole bucket.
  bool goes_by_case =
      entry && (!entry->signature.rejection || entry->signature.constructs.n_items > 1);
  FieldSet reduced = field_set_of(goes_by_case ? entry_case(scratch, folder) : NULL);
  novelty_learn(&bucket->novelty, &taken->fields, entry ? &reduced : NULL);
  rank_afresh(bucket);
}
