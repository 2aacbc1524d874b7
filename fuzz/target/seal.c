#include "fuzz/target/seal.h"

#include "engines/engine_kind.h"
#include "fuzz/process/mapped_file.h"
#include "fuzz/target/guard.h"
#include "fuzz/target/setup.h"
#include "grammar/syntax/print.h"
#include "harness/triage/known.h"

#include <err.h>
#include <fcntl.h>
#include <stdlib.h>

static const JobLimits LIMITS = {.hang_s = 10};

// Static, since each job reads them in a helper that starts after they are set.
static Setup setup;
static const Case *known_case;
static bool needs_sql;

// Faults are slow, so only the last statement meets them, as in known_sign.
static const Finding *first_finding(Arena *arena, SessionOptions *options) {
  options->every_variant = true;
  options->passes_mismatches = false;
  SessionOptions quick = *options;
  quick.oracles &= ~(1U << ORACLE_ID__FAULT);
  const Finding *finding = run_case(arena, &quick, known_case, NULL);
  return finding ? finding : examine_last_statement(arena, options, known_case);
}

// The reply is a packed Excuses.
static Bytes sign_mismatches(Arena *arena, Bytes unused, JobProgress *progress) {
  SessionOptions options = setup.options;
  const Finding *finding = first_finding(arena, &options);
  if (!finding)
    return (Bytes){0};
  progress->has_mismatch = true;
  const char *sql =
      needs_sql ? print_case(arena, finding_reduce(arena, &options, finding)->script) : "";
  Signatures signatures = {0};
  known_sign(arena, &options, known_case, &signatures);
  Excuses signed_ones = EXCUSES__INIT;
  FOR_EACH(signature, signatures.items, signatures.n_items) {
    Excuse excuse = EXCUSES__EXCUSE__INIT;
    SignatureText text = signature_text(arena, *signature);
    excuse.cures = (char *)text.cures;
    excuse.constructs = (char *)text.constructs;
    excuse.sql = (char *)sql;
    PUSH(arena, &signed_ones, items, arena_copy(arena, &excuse, sizeof excuse));
  }
  uint8_t *packed = arena_alloc(arena, excuses__get_packed_size(&signed_ones));
  return (Bytes){packed, excuses__pack(&signed_ones, packed)};
}

static Bytes try_on_witness(Arena *arena, Bytes unused, JobProgress *progress) {
  SessionOptions options = options_of_witness(&setup);
  progress->has_mismatch = first_finding(arena, &options) != NULL;
  return (Bytes){0};
}

static JobEnd run_afresh(Job *job, const Case *script) {
  known_case = script;
  guard_dismiss();
  return guard_run(job, (Bytes){0}, LIMITS);
}

static bool fails_on_witness(const Case *script) {
  JobEnd end = setup.witness ? run_afresh(try_on_witness, script) : (JobEnd){JOB_DONE};
  return end.how != JOB_DONE || end.progress.has_mismatch;
}

static void add_excuses(Arena *arena, Excuses *all, const Case *script,
                        Excuses__Excuse__Proof proof) {
  needs_sql = proof == EXCUSES__EXCUSE__PROOF__SAME_SQL;
  JobEnd end = run_afresh(sign_mismatches, script);
  if (end.how == JOB_CRASHED && !end.progress.has_mismatch) {
    Excuse excuse = EXCUSES__EXCUSE__INIT;
    excuse.site = crash_site(&end.crash);
    excuse.proof = proof;
    PUSH(arena, all, items, arena_copy(arena, &excuse, sizeof excuse));
  }
  const Excuses *signed_ones = excuses__unpack(NULL, end.reply.size, end.reply.data);
  for (size_t i = 0; signed_ones && i < signed_ones->n_items; i++) {
    signed_ones->items[i]->proof = proof;
    PUSH(arena, all, items, signed_ones->items[i]);
  }
}

static void add_shipped(Arena *arena, Excuses *all) {
  for (const KnownScript *known = SHIPPED_KNOWN; known->name; known++) {
    const InputFile *file = known_script_read(arena, engine_kind()->scripts, known);
    if (!version_exclusion(arena, file, engine_release(setup.options.engine)))
      add_excuses(arena, all, configured_case(arena, file, 0), EXCUSES__EXCUSE__PROOF__WITNESS);
  }
}

int seal_target(const char *request_path) {
  static Arena arena;
  Bytes file = request_path ? map_file(request_path, O_RDONLY) : (Bytes){0};
  const SealRequest *request = seal_request__unpack(NULL, file.size, file.data);
  if (!request)
    errx(EXIT_FAILURE, "%s holds no request", request_path);
  Excuses all = EXCUSES__INIT;
  all.has_base = request->has_base;
  setup = setup_open();
  setup_use_excuses(&setup, &all);
  FOR_EACH(known, request->known, request->n_known) {
    const Case *script = case_unpack(&arena, (*known)->script.data, (*known)->script.len);
    add_excuses(&arena, &all, script,
                (*known)->is_own           ? EXCUSES__EXCUSE__PROOF__NONE
                : fails_on_witness(script) ? EXCUSES__EXCUSE__PROOF__WITNESS
                                           : EXCUSES__EXCUSE__PROOF__SAME_SQL);
  }
  // A bug that the base lacks is news.
  if (setup.witness && !all.has_base)
    add_shipped(&arena, &all);
  guard_dismiss();
  return excuses_save(&arena, &all) ? EXIT_SUCCESS : EXIT_FAILURE;
}
