#include "harness/triage/known.h"

#include "grammar/syntax/parse.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

// Reads a comment such as "max-version: 3.41.1". A part left out counts as `missing_part`.
static bool read_version(const char *comment, const char *name, long missing_part, long *version) {
  comment += strspn(comment, " \t");
  if (strncasecmp(comment, name, strlen(name)) != 0)
    return false;
  char *at = (char *)comment + strlen(name);
  at += strspn(at, " \t:");
  *version = 0;
  for (int i = 0; i < 3; i++) {
    long part = isdigit((unsigned char)*at) ? strtol(at, &at, 10) : missing_part;
    *version = *version * 1000 + part % 1000;
    at += *at == '.';
  }
  return true;
}

static bool comments_admit(const Comment *comments, size_t count, int version) {
  for (size_t i = 0; i < count; i++) {
    long bound = 0;
    if (read_version(comments[i].text, "min-version", 0, &bound) && version < bound)
      return false;
    if (read_version(comments[i].text, "max-version", 999, &bound) && version > bound)
      return false;
  }
  return true;
}

bool known_applies(const char *sql, int version) {
  Arena arena = {0};
  const Script *script = parse_script(&arena, sql, strlen(sql));
  bool applies = comments_admit(script->last_comments, script->n_last_comments, version);
  for (size_t i = 0; applies && i < script->n_statements; i++)
    applies =
        comments_admit(script->statements[i].comments, script->statements[i].n_comments, version);
  arena_free(&arena);
  return applies;
}

void known_sign(Arena *arena, const SessionOptions *options, const Case *script,
                Signatures *signatures) {
  for (int oracle = 0; oracle < ORACLE_COUNT; oracle++) {
    if (oracle == ORACLE_ID__REFERENCE && !options->reference)
      continue;
    SessionOptions alone = {.engine = options->engine,
                            .reference = options->reference,
                            .oracles = 1U << oracle,
                            .every_variant = true,
                            .budget = options->budget};
    // A script may show its bug in several forms, each of which has a signature of its own.
    Case *rest = tree_shallow(arena, script);
    for (const Finding *finding; (finding = run_case(arena, &alone, rest, NULL));) {
      PUSH(arena, signatures, items,
           finding_signature(arena, &alone, finding_reduce(arena, &alone, finding)));
      REMOVE_AT(arena, rest, statements, finding->script->n_statements - 1);
    }
  }
}

Signatures known_sign_shipped(Arena *arena, const SessionOptions *options) {
  Signatures signatures = {0};
  for (const KnownScript *known = SHIPPED_KNOWN; known->name; known++)
    if (!strstr(known->sql, "-- Crashes a debug build.") &&
        known_applies(known->sql, engine_dialect(options->engine).version))
      known_sign(arena, options, parse_case(arena, known->sql, strlen(known->sql)), &signatures);
  return signatures;
}
