// Known findings: bugs that are counted, but fail no run.
//
// A known finding is kept as a case and never as a signature, because signatures depend on the
// engine and on planfuzz's release. It is signed afresh on the engine under test, and so covers
// nothing once that engine has the fix.
#ifndef PLANFUZZ_HARNESS_TRIAGE_KNOWN_H
#define PLANFUZZ_HARNESS_TRIAGE_KNOWN_H

#include "harness/script/input.h"
#include "harness/triage/reduce.h"
#include "harness/triage/sign.h"

typedef struct {
  const char *name;
  const char *sql;
} KnownScript;

// The build embeds known/*.sql here. Ends with a NULL name.
extern const KnownScript SHIPPED_KNOWN[];

InputFile *known_script_read(Arena *arena, const ScriptRules *rules, const KnownScript *known);

typedef struct {
  Signature *items;
  size_t n_items;
} Signatures;

// Appends the signatures that the oracles which find fault with the case give it. For the
// `fault` oracle, the case must be reduced already.
void known_sign(Arena *arena, const SessionOptions *options, const Case *script,
                Signatures *signatures);

#endif
