#include "harness/triage/known.h"

#include <string.h>

InputFile *known_script_read(Arena *arena, const ScriptRules *rules, const KnownScript *known) {
  size_t size = strlen(known->sql);
  const char *error = NULL;
  return input_from_bytes(arena, rules, known->name,
                          (Bytes){arena_copy(arena, known->sql, size), size}, &error);
}

// ---- Signing ----

// A statement of the script, and what an oracle has reduced it to.
typedef struct {
  const Statement *statement;
  const Finding *finding;
} Reduction;

typedef struct {
  Reduction *items;
  size_t n_items;
} Reductions;

// Several oracles see most bugs, so one's reduced case serves the next if that fails it too.
// Returns NULL if its signature does as well.
static const Finding *reduce_once(Arena *arena, const SessionOptions *options, Reduction whole,
                                  Reductions *earlier) {
  FOR_EACH(done, earlier->items, earlier->n_items) {
    const Finding *again = done->statement == whole.statement
                               ? examine_last_statement(arena, options, done->finding->script)
                               : NULL;
    if (again)
      return fail_in_same_manner(arena, again, done->finding) ? NULL : again;
  }
  const Finding *reduced = finding_reduce(arena, options, whole.finding);
  PUSH(arena, earlier, items, ((Reduction){whole.statement, reduced}));
  return reduced;
}

static void add_signed(Arena *arena, const SessionOptions *options, const Finding *finding,
                       SignedFindings *found) {
  Signature signature = finding_signature(arena, options, finding);
  PUSH(arena, found, items,
       ((SignedFinding){
           {finding_kind(finding), arena_copy(arena, &signature, sizeof signature), ""}, finding}));
}

// A script may show its bug in several forms, each of which has a signature of its own.
static void sign_each_statement(Arena *arena, const SessionOptions *options, const Case *script,
                                Reductions *earlier, SignedFindings *found) {
  Case *rest = tree_shallow(arena, script);
  for (const Finding *finding; (finding = run_case(arena, options, rest, NULL));) {
    size_t at = finding->script->n_statements - 1;
    const Finding *reduced =
        reduce_once(arena, options, (Reduction){rest->statements[at], finding}, earlier);
    if (reduced)
      add_signed(arena, options, reduced, found);
    REMOVE_AT(arena, rest, statements, at);
  }
}

// Each statement that meets injected faults, and each candidate of a reduction, runs the script
// hundreds of times.
static void sign_last_statement(Arena *arena, const SessionOptions *options, const Case *script,
                                SignedFindings *found) {
  const Finding *finding = examine_last_statement(arena, options, script);
  if (finding)
    add_signed(arena, options, finding, found);
}

SignedFindings known_sign(Arena *arena, const SessionOptions *options, const Case *script) {
  SignedFindings found = {0};
  Reductions earlier = {0};
  FOR_EACH_ORACLE_IN(oracle, options->reference ? every_oracle() : single_engine_oracles()) {
    SessionOptions alone = {.engine = options->engine,
                            .reference = options->reference,
                            .oracles = 1U << oracle,
                            .every_variant = true,
                            .budget = options->budget,
                            .slowdown_ratio = options->slowdown_ratio};
    if (oracle == ORACLE_ID__FAULT)
      sign_last_statement(arena, &alone, script, &found);
    else
      sign_each_statement(arena, &alone, script, &earlier, &found);
  }
  return found;
}

SignedFindings known_sign_reduced(Arena *arena, const SessionOptions *options, const Case *script) {
  SessionOptions thorough = options_for_replay(options);
  thorough.every_variant = true;
  thorough.budget.steps = thorough.budget.query_steps = FUZZING_BUDGET.steps;
  const Finding *finding = run_case(arena, &thorough, script, NULL);
  SignedFindings found = {0};
  if (finding)
    add_signed(arena, options, finding, &found);
  return found;
}

// ---- Excusing ----

// Every shipped bug is in the newest release. A user's may be in no release at all.
Proof known_proof(KnownOrigin origin, bool has_witness) {
  if (origin == KNOWN_ON_THIS_ENGINE)
    return PROOF_NOT_NEEDED;
  if (has_witness)
    return PROOF_BY_WITNESS;
  return origin == KNOWN_FROM_USER ? PROOF_BY_SAME_SQL : PROOF_IMPOSSIBLE;
}

static Excusal ask_witness(Witness witness, KnownCandidate failure) {
  if (!failure.reduced)
    return witness_shares_crash(witness, failure.as_found, failure.crash) ? EXCUSED : NOT_EXCUSED;
  if (!witness_shares_mismatch(witness, failure.reduced, false))
    return NOT_EXCUSED;
  return witness_shares_mismatch(witness, failure.as_found, failure.every_variant)
             ? EXCUSED
             : EXCUSED_ONLY_AS_REDUCED;
}

Excusal known_excuses(Proof proof, Witness witness, const char *known_sql, KnownCandidate failure) {
  if (proof == PROOF_BY_WITNESS)
    return ask_witness(witness, failure);
  if (proof == PROOF_BY_SAME_SQL)
    return !failure.sql || strcmp(known_sql, failure.sql) == 0 ? EXCUSED : NOT_EXCUSED;
  return proof == PROOF_NOT_NEEDED ? EXCUSED : NOT_EXCUSED;
}
