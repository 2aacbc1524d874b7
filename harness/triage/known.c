#include "harness/triage/known.h"

#include <string.h>

InputFile *known_script_read(Arena *arena, const KnownScript *known) {
  size_t size = strlen(known->sql);
  const char *error = NULL;
  return input_from_bytes(arena, known->name, (Bytes){arena_copy(arena, known->sql, size), size},
                          &error);
}

// A script may show its bug in several forms, each of which has a signature of its own.
static void sign_each_statement(Arena *arena, const SessionOptions *options, const Case *script,
                                Signatures *signatures) {
  Case *rest = tree_shallow(arena, script);
  for (const Finding *finding; (finding = run_case(arena, options, rest, NULL));) {
    PUSH(arena, signatures, items,
         finding_signature(arena, options, finding_reduce(arena, options, finding)));
    REMOVE_AT(arena, rest, statements, finding->script->n_statements - 1);
  }
}

// Each statement that meets faults, and each step of a reduction, runs the script hundreds of
// times.
static void sign_last_statement(Arena *arena, const SessionOptions *options, const Case *script,
                                Signatures *signatures) {
  const Finding *finding = examine_last_statement(arena, options, script);
  if (finding)
    PUSH(arena, signatures, items, finding_signature(arena, options, finding));
}

void known_sign(Arena *arena, const SessionOptions *options, const Case *script,
                Signatures *signatures) {
  FOR_EACH_ORACLE_IN(oracle, options->reference ? every_oracle() : single_engine_oracles()) {
    SessionOptions alone = {.engine = options->engine,
                            .reference = options->reference,
                            .oracles = 1U << oracle,
                            .every_variant = true,
                            .budget = options->budget,
                            .slowdown_ratio = options->slowdown_ratio};
    if (oracle == ORACLE_ID__FAULT)
      sign_last_statement(arena, &alone, script, signatures);
    else
      sign_each_statement(arena, &alone, script, signatures);
  }
}
