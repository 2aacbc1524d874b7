// Known findings: bugs that are counted, but fail no run.
//
// A known finding is kept as a case and never as a signature, because signatures depend on the
// engine and on planfuzz's release. It is signed afresh on the engine under test, and so covers
// nothing once that engine has the fix.
//
// That its identity covers a failure's excuses nothing by itself, since a new bug can look like an
// old one. It takes proof too. `run` and the bare target both ask here what that is.
#ifndef PLANFUZZ_HARNESS_TRIAGE_KNOWN_H
#define PLANFUZZ_HARNESS_TRIAGE_KNOWN_H

#include "harness/script/input.h"
#include "harness/triage/identity.h"
#include "harness/triage/inherited.h"
#include "harness/triage/reduce.h"
#include "harness/triage/sign.h"

typedef struct {
  const char *name;
  // The ID of the kind of engine that has the bug. It says nothing of any other.
  const char *kind;
  const char *sql;
} KnownScript;

// The build embeds known/ here. The forms of one cause share its name. Ends with a NULL name.
extern const KnownScript SHIPPED_KNOWN[];

InputFile *known_script_read(Arena *arena, const ScriptRules *rules, const KnownScript *known);

typedef struct {
  Identity identity;
  const Finding *finding;
} SignedFinding;

typedef struct {
  SignedFinding *items;
  size_t n_items;
} SignedFindings;

// What the oracles that fail the case make of it. It runs the engine in this process. For the
// `fault` oracle, the case must be reduced already.
SignedFindings known_sign(Arena *arena, const SessionOptions *options, const Case *script);
// The same for a case that is reduced already, on an engine that may crash unreported. It signs
// only the first check that fails, which is the one that triage would name.
SignedFindings known_sign_reduced(Arena *arena, const SessionOptions *options, const Case *script);

typedef enum {
  KNOWN_SHIPPED,
  KNOWN_FROM_USER,
  // From the user, and found on the very engine that is under test.
  KNOWN_ON_THIS_ENGINE,
} KnownOrigin;

typedef enum {
  PROOF_IMPOSSIBLE,
  PROOF_NOT_NEEDED,
  // A witness that has the known bug shares the failure.
  PROOF_BY_WITNESS,
  // The failure reduces to the same SQL as the known case.
  PROOF_BY_SAME_SQL,
} Proof;

// `has_witness` is whether the known case goes wrong on some other engine that can be had.
Proof known_proof(KnownOrigin origin, bool has_witness);

// A failure that a known finding covers.
typedef struct {
  const Case *as_found;
  // Whether that needs every variant to show it.
  bool every_variant;
  // Of a mismatch. NULL for a crash.
  const Case *reduced;
  CrashPlace crash;
  // Its reduced case. The bare target does not reduce a crash, and gives NULL: the identity that
  // has covered it there is the very instruction.
  const char *sql;
} KnownCandidate;

typedef enum {
  NOT_EXCUSED,
  EXCUSED,
  // Reduction has slipped from something else to the known bug. It has to be done again, with the
  // witness as the base.
  EXCUSED_ONLY_AS_REDUCED,
} Excusal;

// The witness and the SQL are the known finding's. Only the one that the proof names is used.
Excusal known_excuses(Proof proof, Witness witness, const char *known_sql, KnownCandidate failure);

#endif
