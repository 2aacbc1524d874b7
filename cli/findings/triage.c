#include "cli/findings/triage.h"

#include "cli/findings/regression.h"
#include "cli/system/child.h"
#include "cli/system/files.h"
#include "cli/system/json_file.h"
#include "grammar/syntax/print.h"
#include "harness/protocol/board.h"
#include "harness/protocol/clock.h"
#include "harness/triage/signature.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// Only for a hang that the step budget cannot see.
enum { WATCHDOG_SECONDS = 120, SCRIPT_WATCHDOG_SECONDS = 900 };

SessionOptions triage_session_options(const Triage *triage) {
  return (SessionOptions){
      .engine = engine_load_or_fail(triage->library),
      .reference = triage->reference ? engine_load_or_fail(triage->reference) : NULL,
      .oracles = triage->oracles,
      .every_variant = triage->is_script,
      .budget = triage->is_script ? SCRIPT_BUDGET : FUZZING_BUDGET,
  };
}

static void start_afresh(const Triage *triage) {
  path_remove(triage->folder);
  folder_make(triage->folder);
}

static void write_case(Arena *arena, const Triage *triage, const Case *script) {
  Bytes packed = case_pack(arena, script);
  file_write(path_join(arena, triage->folder, "case.pb"), packed.data, packed.size);
}

// Adds what every kind of finding has to `record`, and writes the text files.
static void write_finding(Arena *arena, const Triage *triage, json_t *record, const Case *script,
                          const char *repro, const char *regression) {
  const char *sql = print_case(arena, script);
  json_object_set_new(record, "sqlite", json_text(triage->engine.version));
  json_object_set_new(record, "sql", json_text(sql));
  member_add(record, "sql_bytes", (json_int_t)strlen(sql));
  member_add(record, "setup_statements",
             script->n_statements ? (json_int_t)script->n_statements - 1 : 0);
  file_write_text(path_join(arena, triage->folder, "repro.sql"), repro);
  file_write_text(path_join(arena, triage->folder, "regression.test"), regression);
  json_file_write(path_join(arena, triage->folder, "finding.json"), record);
  json_decref(record);
}

// ---- Mismatches ----

typedef enum { EFFORT_REDUCE, EFFORT_SIGN, EFFORT_CONFIRM } Effort;

typedef struct {
  Arena *arena;
  const Triage *triage;
  const Case *script;
  Effort effort;
} Attempt;

static int examine_mismatch(void *context) {
  const Attempt *attempt = context;
  Arena *arena = attempt->arena;
  alarm(attempt->triage->is_script ? SCRIPT_WATCHDOG_SECONDS : WATCHDOG_SECONDS);
  SessionOptions options = triage_session_options(attempt->triage);
  double start = seconds_now();
  const Finding *finding = run_case(arena, &options, attempt->script, NULL);
  if (!finding)
    return EXIT_CLEAN;
  if (attempt->effort == EFFORT_REDUCE)
    finding = finding_reduce(arena, &options, finding);
  Signature signature = attempt->effort == EFFORT_CONFIRM
                            ? (Signature){"unknown", "unknown"}
                            : finding_signature(arena, &options, finding);
  const Check *check = &finding->mismatch.check;
  json_t *record =
      json_pack("{ss ss ss ss so s{ssss} so sb so}", "id", signature_id(arena, signature), "kind",
                finding_kind(finding), "oracle", oracle_name(check->oracle), "variant",
                variant_name(arena, check->variant), "title", json_text(finding->mismatch.rule),
                "signature", "cures", signature.cures, "constructs", signature.constructs,
                "explanation", json_text(finding_explanation(arena, finding)), "reduced",
                attempt->effort == EFFORT_REDUCE, "reduce_s", json_seconds(seconds_now() - start));
  write_case(arena, attempt->triage, finding->script);
  write_finding(arena, attempt->triage, record, finding->script, finding_repro_sql(arena, finding),
                regression_for_mismatch(arena, options.engine, finding));
  return EXIT_FINDING;
}

bool triage_mismatch(Arena *arena, const Triage *triage, const Case *script) {
  // A neighbour of the case may crash the engine. That must not cost the finding itself.
  for (Effort effort = EFFORT_REDUCE; effort <= EFFORT_CONFIRM; effort++) {
    start_afresh(triage);
    ChildEnd end =
        child_wait(child_fork(examine_mismatch, &(Attempt){arena, triage, script, effort}));
    if (end.status == EXIT_BAD_INPUT)
      exit(EXIT_BAD_INPUT);
    if (!end.signal)
      return end.status == EXIT_FINDING;
  }
  return false;
}

// ---- Crashes and hangs ----

static char *read_part(Arena *arena, const Triage *triage, const char *name) {
  const char *path = path_join(arena, triage->folder, name);
  char *text = (char *)file_read(arena, path, SIZE_MAX).data;
  path_remove(path);
  return text;
}

static void describe_crash(Arena *arena, const Triage *triage, double seconds) {
  char *title = read_part(arena, triage, "title");
  const char *kind = strsep(&title, "\n");
  const char *report = read_part(arena, triage, "log");
  const char *sql = read_part(arena, triage, "repro.sql");
  Bytes packed = file_read(arena, path_join(arena, triage->folder, "case.pb"), SIZE_MAX);
  json_t *record =
      json_pack("{ss ss ss so so sb so}", "id", signature_id(arena, (Signature){kind, title}),
                "kind", kind, "oracle", "error", "title", json_text(title), "explanation",
                json_text(report), "reduced", true, "reduce_s", json_seconds(seconds));
  const char *repro = arena_format(
      arena,
      "-- SQLite %s: %s\n"
      "-- An assertion or a self-check needs -DSQLITE_DEBUG, and a memory fault a sanitizer.\n%s",
      triage->engine.version, title, sql);
  write_finding(arena, triage, record, case_unpack(arena, packed.data, packed.size), repro,
                regression_for_crash(arena, title, sql));
}

bool triage_crash(Arena *arena, const Triage *triage, const Case *script, uint64_t bucket) {
  for (size_t i = 0; i < triage->workers.n_items; i++) {
    start_afresh(triage);
    write_case(arena, triage, script);
    double start = seconds_now();
    const char *argv[] = {triage->workers.items[i],
                          "--triage",
                          triage->folder,
                          arena_format(arena, "%" PRIu64, bucket),
                          arena_format(arena, "%u", triage->oracles),
                          triage->is_script ? "1" : "0",
                          NULL};
    const char *log = path_join(arena, triage->folder, "log");
    ChildEnd end = child_wait(child_spawn((Program){.argv = argv, .log = log}));
    if (end.status == EXIT_NO_CRASH)
      continue;
    if (end.status != EXIT_SUCCESS)
      fail("cannot reduce a crash in %s:\n%s", triage->folder, read_part(arena, triage, "log"));
    describe_crash(arena, triage, seconds_now() - start);
    return true;
  }
  return false;
}
