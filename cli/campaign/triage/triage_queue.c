#include "cli/campaign/triage/triage_queue.h"

#include "cli/system/files.h"

static const char *case_path(Arena *scratch, const TriageQueue *queue) {
  return path_join(scratch, queue->backlog.folder, queue->current.name);
}

// A timeout that ends when it is run again was only slow.
static bool is_unsettled(const TriageQueue *queue, Triaged result) {
  ReportKind kind = queue->bucket->kind;
  bool may_pass = kind == REPORT_TIMEOUT || kind == REPORT_FIXED || kind == REPORT_BASE_CRASH ||
                  (queue->current.is_leftover && queue->leftovers_are_stale);
  return result == TRIAGED_UNSURE || (result == TRIAGED_PASSES && !may_pass);
}

static void finish_current(Arena *scratch, TriageQueue *queue, const Ruling *ruling) {
  Bucket *bucket = queue->bucket;
  const char *path = case_path(scratch, queue);
  bucket->entry = ledger_file(scratch, queue->ledger, ruling, queue->current.seen_s);
  bool has_vanished = ruling->result == TRIAGED_PASSES || ruling->is_of_earlier_input;
  queue->doubts_explorers |= has_vanished && !queue->current.is_leftover &&
                             (bucket->kind == REPORT_MISMATCH || bucket->kind == REPORT_CRASH);
  queue->ledger->unexplained_deaths +=
      bucket->kind == REPORT_DEATH && is_unsettled(queue, ruling->result);
  if (is_unsettled(queue, ruling->result))
    ledger_file_unconfirmed(
        scratch, queue->ledger,
        arena_format(scratch, "%s-%016" PRIx64, report_kind_name(bucket->kind), bucket->key),
        file_read(scratch, path, SIZE_MAX));
  path_remove(path);
}

static Bucket *next_admitted(const Backlog *backlog, Admission admission) {
  if (admission == ADMIT_NONE)
    return NULL;
  return admission == ADMIT_ALL ? backlog_next(backlog) : backlog_next_mismatch(backlog);
}

bool triage_tend(Arena *scratch, TriageQueue *queue, Admission admission, double tick_s) {
  Examiner *examiner = &queue->examiner;
  Ruling ruling;
  queue->core_s += examiner->is_busy ? tick_s : 0;
  queue->crash_core_s += examiner->is_busy && !bucket_is_mismatch(queue->bucket) ? tick_s : 0;
  if (examiner_poll(examiner, &ruling)) {
    finish_current(scratch, queue, &ruling);
    return false;
  }
  if (!examiner->is_busy && (queue->bucket = next_admitted(&queue->backlog, admission))) {
    queue->current = backlog_take(&queue->backlog, queue->bucket);
    examiner_begin(examiner, case_path(scratch, queue), queue->bucket->kind, queue->bucket->key);
  }
  return examiner->is_busy;
}

void triage_stop(Arena *scratch, TriageQueue *queue) {
  if (queue->examiner.is_busy)
    backlog_put_back(queue->bucket, queue->current);
  examiner_stop(&queue->examiner);
  for (size_t i = 0; i < queue->backlog.n_buckets; i++) {
    const Bucket *bucket = queue->backlog.buckets[i];
    // Another entry may have absorbed it since.
    if (bucket->entry && bucket->dropped &&
        path_exists(entry_folder(scratch, &queue->ledger->findings, bucket->entry)))
      findings_credit(scratch, &queue->ledger->findings, bucket->entry,
                      (json_int_t)bucket->dropped);
  }
}
