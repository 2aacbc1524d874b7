#include "harness/triage/known.h"

#include <string.h>

InputFile *known_script_read(Arena *arena, const KnownScript *known) {
  size_t size = strlen(known->sql);
  const char *error = NULL;
  return input_from_bytes(arena, known->name, (Bytes){arena_copy(arena, known->sql, size), size},
                          &error);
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
    // A script may show its bug in several forms, each of which has a signature of its own.
    Case *rest = tree_shallow(arena, script);
    for (const Finding *finding; (finding = run_case(arena, &alone, rest, NULL));) {
      PUSH(arena, signatures, items,
           finding_signature(arena, &alone, finding_reduce(arena, &alone, finding)));
      REMOVE_AT(arena, rest, statements, finding->script->n_statements - 1);
    }
  }
}
