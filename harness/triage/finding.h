// Runs whole cases, and keeps a mismatch as something that can be replayed and handed over.
#ifndef PLANFUZZ_HARNESS_TRIAGE_FINDING_H
#define PLANFUZZ_HARNESS_TRIAGE_FINDING_H

#include "harness/session/session.h"
#include "harness/triage/identity.h"

typedef struct {
  // Ends with the statement under test, and names the check that fails.
  Case *script;
  Mismatch mismatch;
  // How each statement ended, or NULL if that was not kept.
  const Status *statuses;
  // It has been assessed as being of the kind `changed` (changed/changed.h).
  bool is_mere_change;
} Finding;

// The options under which a case does what it did when it was saved. A fuzzer's case gets the
// fuzzer's budget and the checks that it picks, a finding its one check, and a script all of them.
SessionOptions options_for_case(const Case *script, Engine *engine, OracleSet oracles);
// Triage is neither counted nor traced, and makes only the check that a case names.
SessionOptions options_for_replay(const SessionOptions *options);

// Runs the case, after any that it lists as earlier, up to its first mismatch, and returns that (in
// `arena`) or NULL. If the case names a check, and `every_variant` is off, only that check is made,
// on the last statement. `*tested` is optional, and is set to the index of each statement before
// that statement runs, for a crash handler to read.
Finding *run_case(Arena *arena, const SessionOptions *options, const Case *script,
                  volatile size_t *tested);
// The same with every variant on the last statement, and no check of the others.
Finding *examine_last_statement(Arena *arena, const SessionOptions *options, const Case *script);

// A finding replays with its one check, and none of those that earlier statements got. Yet one of
// those may have set the scene, as by filling a module's cache. Both of these take the options
// under which it was found.
bool finding_stands_alone(Arena *arena, const SessionOptions *options, const Finding *finding);
// If it does not, this writes what the earlier checks sent into its script. Where that does not
// help either, it returns the finding as it was.
const Finding *finding_made_standalone(Arena *arena, const SessionOptions *options,
                                       const Finding *finding);

bool is_slowdown(const Finding *finding);
// The engine does not finish what the base or the model does at once. It is a kind of error.
bool is_timeout(const Finding *finding);
bool is_error(const Finding *finding);
FindingKind finding_kind(const Finding *finding);
// Whether its second answer is another engine's.
bool compares_engines(const Finding *finding);
// It takes the engine's C interface: no script can show it.
bool needs_program(const Finding *finding);
// NULL unless it is of the `fault` oracle. Otherwise a phrase such as "a loss of power".
const char *fault_phrase(const Finding *finding);
// The statement fails where it must succeed, or the other way round.
bool ends_wrongly(const Finding *finding);

#endif
