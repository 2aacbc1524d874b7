// The known findings of a campaign: the shipped scripts, and what --known names.
//
// harness/triage/known.h says when one excuses a failure. This module gives it the means: it signs
// known cases in trials, names their crashes on workers, and builds pinned releases as witnesses.
#ifndef PLANFUZZ_CLI_FINDINGS_KNOWN_H
#define PLANFUZZ_CLI_FINDINGS_KNOWN_H

#include "cli/findings/likeness.h"
#include "cli/findings/triage.h"
#include "harness/protocol/messages.pb-c.h"

typedef struct KnownCases KnownCases;

// Each path is a script, a saved case, or a folder that holds scripts or findings at any depth.
// This only reads them, and fails on a bad one. They are signed, and witnesses built, when first
// needed, in `arena`.
KnownCases *known_cases_load(Arena *arena, Strings paths, bool with_shipped);

// Those among them that accept a change. They excuse nothing else.
Acceptances known_acceptances(const KnownCases *known);
// Those that apply to the engine, for its bare target.
SealRequest known_cases_to_seal(const KnownCases *known, const EngineBuild *engine);

// For the finding that triage has staged from `report`. Returns the name of the known finding that
// excuses it. Otherwise returns NULL, and the staged finding names any that it resembles.
const char *known_excuse(Arena *scratch, KnownCases *known, const Triage *triage,
                         const Case *report, uint64_t bucket);

// One way in which a known case goes wrong on the engine, reduced.
typedef struct {
  const char *name;
  Identity identity;
  Looks looks;
  const Case *script;
} KnownForm;

typedef struct {
  KnownForm *items;
  size_t n_items;
} KnownForms;

KnownForms known_forms(Arena *scratch, KnownCases *known, const Rig *rig);
// Whether an engine that has the known bug of that name passes the case of the staged mismatch,
// which must then be another bug.
bool known_is_ruled_out(Arena *scratch, KnownCases *known, const Triage *triage, const char *name);

#endif
