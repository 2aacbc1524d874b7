// Takes a campaign's backlog through triage, one case at a time, into the findings folder.
#include "cli/campaign/campaign.h"
#include "cli/system/files.h"
#include "grammar/bind/repair.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *case_path(Campaign *campaign) {
  const TriageQueue *queue = &campaign->triage;
  return path_join(&campaign->scratch, queue->backlog.folder, queue->current.name);
}

static const char *known_path(Campaign *campaign) {
  return path_join(&campaign->scratch, campaign->settings.out, ".state/known.json");
}

// In a child process.
static int triage_current(void *context) {
  Campaign *campaign = context;
  Arena *arena = &campaign->scratch;
  Triage *triage = &campaign->settings.triage;
  const Bucket *bucket = campaign->triage.bucket;
  // Ctrl-C must not look like a case that failed to come back.
  setpgid(0, 0);
  // Known findings wait until there is something to compare them with, so that runs start quickly.
  if (!campaign->findings.known)
    json_file_write(
        known_path(campaign),
        json_pack("{so}", "causes", known_cases_sign(arena, &campaign->settings.known, triage)));
  // What hangs only under the sanitizers is merely slow.
  if (strcmp(bucket->kind, "timeout") == 0)
    triage->workers = (Strings){&campaign->settings.explorer, 1};
  Bytes input = file_read(arena, case_path(campaign), SIZE_MAX);
  bool is_mismatch = bucket_is_mismatch(bucket);
  const Case *script =
      is_mismatch ? case_unpack(arena, input.data, input.size)
                  : case_from_fuzz_input(arena, input.data, input.size, triage->engine.dialect);
  if (!script)
    return EXIT_CLEAN;
  bool confirmed =
      is_mismatch ? triage_mismatch(arena, triage, script) || triage_crash(arena, triage, script, 0)
                  : triage_crash(arena, triage, script, bucket->key) ||
                        triage_mismatch(arena, triage, script);
  return confirmed ? EXIT_FINDING : EXIT_CLEAN;
}

static void credit_surplus(Campaign *campaign, Bucket *bucket) {
  if (!bucket->record)
    return;
  findings_credit(&campaign->scratch, &campaign->findings, bucket->record, bucket->surplus);
  bucket->surplus = 0;
}

static void file_finding(Campaign *campaign) {
  Arena *scratch = &campaign->scratch;
  TriageQueue *queue = &campaign->triage;
  const char *staged = campaign->settings.triage.folder;
  json_decref(queue->bucket->record);
  queue->bucket->record = json_file_read(path_join(scratch, staged, "finding.json"));
  const json_t *entry = findings_add(scratch, &campaign->findings, staged, queue->current.seen_s);
  path_remove(case_path(campaign));
  credit_surplus(campaign, queue->bucket);
  if (!entry)
    return;
  status_clear();
  print_text(stdout, "found %s  %s\n", member_text(entry, "id"), finding_headline(scratch, entry));
  fflush(stdout);
}

// One from each bucket is kept, for whoever wants to know why it did not come back.
static void file_unconfirmed(Campaign *campaign) {
  Arena *scratch = &campaign->scratch;
  const Bucket *bucket = campaign->triage.bucket;
  const char *folder = path_join(scratch, campaign->settings.out, "unconfirmed");
  folder_make(folder);
  file_move(case_path(campaign),
            arena_format(scratch, "%s/%s-%016" PRIx64 ".pb", folder, bucket->kind, bucket->key));
  campaign->triage.unconfirmed++;
}

static void finish_current(Campaign *campaign, ChildEnd end) {
  TriageQueue *queue = &campaign->triage;
  queue->pid = 0;
  queue->spent.cpu_s += end.cpu_seconds;
  queue->done++;
  if (end.signal)
    fail("triage of %s died: %s", case_path(campaign), strsignal(end.signal));
  if (end.status == EXIT_BAD_INPUT)
    exit(EXIT_BAD_INPUT);
  if (!campaign->findings.known)
    campaign->findings.known = json_object_get(json_file_read(known_path(campaign)), "causes");
  if (end.status == EXIT_FINDING)
    file_finding(campaign);
  else
    file_unconfirmed(campaign);
}

static Bucket *next_admitted(const Backlog *backlog, Admission admission) {
  if (admission == ADMIT_NONE)
    return NULL;
  return admission == ADMIT_ALL ? backlog_next(backlog) : backlog_next_mismatch(backlog);
}

bool triage_tend(Campaign *campaign, Admission admission, double tick_s) {
  TriageQueue *queue = &campaign->triage;
  ChildEnd end;
  queue->spent.core_s += queue->pid ? tick_s : 0;
  queue->crash_core_s += queue->pid && !bucket_is_mismatch(queue->bucket) ? tick_s : 0;
  if (queue->pid && child_poll(queue->pid, &end)) {
    finish_current(campaign, end);
    return false;
  }
  if (!queue->pid && (queue->bucket = next_admitted(&queue->backlog, admission))) {
    queue->current = backlog_take(&queue->backlog, queue->bucket);
    queue->pid = child_fork(triage_current, campaign);
  }
  return queue->pid != 0;
}

void triage_stop(Campaign *campaign) {
  TriageQueue *queue = &campaign->triage;
  if (queue->pid) {
    kill(queue->pid, SIGKILL);
    queue->spent.cpu_s += child_wait(queue->pid).cpu_seconds;
    queue->pid = 0;
    queue->backlog.n_waiting++;
  }
  for (size_t i = 0; i < queue->backlog.n_buckets; i++)
    credit_surplus(campaign, queue->backlog.buckets[i]);
}
