// The bare fuzz target, for libFuzzer, AFL++ and OSS-Fuzz: a wrong result is a failed assertion.
#include "fuzz/feedback/feedback.h"
#include "fuzz/libfuzzer.h"
#include "grammar/bind/repair.h"
#include "harness/triage/explain.h"
#include "harness/triage/known.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

static SessionOptions options;

// Undefined behaviour stops the target, as any other bug does.
const char *__ubsan_default_options(void) {
  return "halt_on_error=1:print_stacktrace=1";
}

int LLVMFuzzerInitialize(int *argc, char ***argv) {
  options = (SessionOptions){.engine = engine_linked(),
                             .oracles = single_engine_oracles(),
                             .budget = FUZZING_BUDGET,
                             .on_probing = feedback_pause_for_probes};
  return 0;
}

// Under the sanitizers this outlasts libFuzzer's timeout, which is not the input's fault.
static Signatures sign_known_without_timeout(void) {
  static Arena arena;
  struct sigaction fuzzers_alarm;
  sigaction(SIGALRM, &(struct sigaction){.sa_handler = SIG_IGN}, &fuzzers_alarm);
  Signatures known = known_sign_shipped(&arena, &options);
  sigaction(SIGALRM, &fuzzers_alarm, NULL);
  return known;
}

static bool is_known(Signature signature) {
  static Signatures known;
  static bool is_signed;
  if (!is_signed)
    known = sign_known_without_timeout();
  is_signed = true;
  for (size_t i = 0; i < known.n_items; i++)
    if (signature_covers(known.items[i], signature))
      return true;
  return false;
}

// ClusterFuzz takes a crash's identity from the text after ASSERTION FAILED, and compares it
// exactly only if that holds a FuzzerHash. libFuzzer's -minimize_crash reads DEDUP_TOKEN.
static _Noreturn void report(Arena *arena, const Finding *finding, Signature signature) {
  const char *id = signature_id(arena, signature);
  fprintf(stderr, "\nASSERTION FAILED: %s FuzzerHash=%s\nDEDUP_TOKEN: %s\n\n",
          finding_kind(finding), id, id);
  fprintf(stderr, "%s\n%s\nCured by turning off: %s\n", finding_repro_sql(arena, finding),
          finding_explanation(arena, finding), *signature.cures ? signature.cures : "nothing");
  abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static Arena arena;
  arena_reset(&arena);
  const Case *script = case_from_fuzz_input(&arena, data, size, engine_dialect(options.engine));
  const Finding *finding = script ? run_case(&arena, &options, script, NULL) : NULL;
  feedback_settle();
  if (finding) {
    finding = finding_reduce(&arena, &options, finding);
    Signature signature = finding_signature(&arena, &options, finding);
    if (!is_known(signature))
      report(&arena, finding, signature);
    feedback_discard();
  }
  feedback_show_life();
  return 0;
}
