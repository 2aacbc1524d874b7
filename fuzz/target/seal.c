#include "fuzz/target/seal.h"

#include "engines/engine_kind.h"
#include "fuzz/target/helper.h"
#include "fuzz/target/setup.h"
#include "grammar/syntax/print.h"
#include "harness/protocol/mapped_file.h"
#include "harness/triage/known.h"

#include <err.h>
#include <fcntl.h>
#include <stdlib.h>

enum { HANG_S = 10 };

static Setup setup;

// ---- In the helper, whose request is the packed case ----

static const Case *case_of(const JobChild *child) {
  return case_unpack(child->arena, child->request.data, child->request.size);
}

// Injected faults are slow, so only the last statement meets them, as in known_sign.
static const Finding *first_finding(JobChild *child, SessionOptions *options) {
  options->every_variant = true;
  options->passes_mismatches = false;
  SessionOptions quick = *options;
  quick.oracles &= ~(1U << ORACLE_ID__FAULT);
  const Finding *finding = run_case(child->arena, &quick, case_of(child), child->statement);
  return finding ? finding : examine_last_statement(child->arena, options, case_of(child));
}

static void add_excuse(Arena *arena, Excuses *excuses, Identity identity) {
  Excuse excuse = EXCUSES__EXCUSE__INIT;
  excuse.identity = identity_text(arena, identity);
  PUSH(arena, excuses, items, arena_copy(arena, &excuse, sizeof excuse));
}

// The reply is a packed Excuses.
static void sign_mismatches(JobChild *child, volatile bool *has_mismatch) {
  Arena *arena = child->arena;
  SessionOptions options = setup.options;
  if (!(*has_mismatch = first_finding(child, &options) != NULL))
    return;
  SignedFindings found = known_sign(arena, &options, case_of(child));
  Excuses excuses = EXCUSES__INIT;
  FOR_EACH(one, found.items, found.n_items) {
    add_excuse(arena, &excuses, one->identity);
  }
  Bytes packed = message_pack(arena, &excuses.base);
  job_send(child, packed.data, packed.size);
}

static void print_reduced(JobChild *child, volatile bool *has_mismatch) {
  SessionOptions options = setup.options;
  const Finding *finding = first_finding(child, &options);
  const char *sql =
      finding ? print_case(child->arena, finding_reduce(child->arena, &options, finding)->script)
              : "";
  job_send(child, sql, strlen(sql));
}

static void try_on_witness(JobChild *child, volatile bool *has_mismatch) {
  SessionOptions options = options_of_witness(&setup);
  *has_mismatch = first_finding(child, &options) != NULL;
}

// ---- In the target's process ----

static TaskEnd run_afresh(Arena *arena, Task *task, const Case *script) {
  helper_stop();
  return helper_run(task, case_pack(arena, script), HANG_S, 0);
}

static Rerun rerun_known(Witness witness, const Case *script, Pairing pairing, bool every_variant) {
  return rerun_of(witness.arena, run_afresh(witness.arena, try_on_witness, script));
}

static void add_excuses(Arena *arena, Excuses *all, const Case *script, KnownOrigin origin) {
  size_t first = all->n_items;
  TaskEnd end = run_afresh(arena, sign_mismatches, script);
  bool is_crash = end.job.how == JOB_DIED && !end.has_mismatch;
  if (is_crash)
    add_excuse(arena, all, crash_identity(arena, &end.crash));
  const Excuses *signed_ones = message_unpack(arena, &excuses__descriptor, end.reply);
  for (size_t i = 0; signed_ones && i < signed_ones->n_items; i++)
    PUSH(arena, all, items, signed_ones->items[i]);
  if (all->n_items == first)
    return;
  Witness witness = {rerun_known, arena};
  Proof proof = known_proof(
      origin,
      setup.witness && (is_crash ? witness_shares_crash(witness, script, rerun_of(arena, end).crash)
                                 : witness_fails(witness, script)));
  Bytes sql = proof == PROOF_BY_SAME_SQL && !is_crash
                  ? run_afresh(arena, print_reduced, script).reply
                  : (Bytes){0};
  for (size_t i = first; i < all->n_items; i++) {
    all->items[i]->proof = proof;
    all->items[i]->sql = sql.size ? arena_text(arena, (char *)sql.data, sql.size) : "";
  }
}

static void add_shipped(Arena *arena, Excuses *all) {
  for (const KnownScript *known = SHIPPED_KNOWN; known->name; known++) {
    const InputFile *file = known_script_read(arena, engine_kind()->scripts, known);
    if (strcmp(known->kind, engine_kind()->id) == 0 &&
        !version_exclusion(arena, file, engine_release(setup.options.engine)))
      add_excuses(arena, all, configured_case(arena, file, 0), KNOWN_SHIPPED);
  }
}

int seal_target(const char *request_path) {
  static Arena arena;
  Bytes file = request_path ? map_file(request_path, O_RDONLY) : (Bytes){0};
  const SealRequest *request = message_unpack(&arena, &seal_request__descriptor, file);
  if (!request)
    errx(EXIT_FAILURE, "%s holds no request", request_path);
  Excuses all = EXCUSES__INIT;
  all.has_base = request->has_base;
  all.accepted = request->accepted;
  all.n_accepted = request->n_accepted;
  setup = setup_open();
  setup_use_excuses(&setup, &all);
  FOR_EACH(known, request->known, request->n_known) {
    const Case *script = case_unpack(&arena, (*known)->script.data, (*known)->script.len);
    add_excuses(&arena, &all, script, (*known)->is_own ? KNOWN_ON_THIS_ENGINE : KNOWN_FROM_USER);
  }
  // A bug that the base lacks is news.
  if (setup.witness && !all.has_base)
    add_shipped(&arena, &all);
  helper_stop();
  excuses_save(&arena, &all);
  return EXIT_SUCCESS;
}
