#include "harness/triage/standalone.h"

#include "grammar/base/text.h"
#include "grammar/syntax/parse.h"

bool finding_stands_alone(Arena *arena, const SessionOptions *options, const Finding *finding) {
  SessionOptions replay = options_for_replay(options);
  return run_case(arena, &replay, finding->script, NULL) != NULL;
}

// A statement may end in a comment, and a command of the shell takes no semicolon.
static void add_to_script(const char *sql, void *script) {
  text_format(script, *sql == '.' ? "%s\n" : "%s\n;\n", sql);
}

// All that is sent before the last statement, or NULL if it is too much to read.
static Case *sent_beforehand(Arena *arena, const SessionOptions *options, const Case *script) {
  Text sent = {.arena = arena};
  SessionOptions traced = options_for_replay(options);
  traced.every_variant = options->every_variant;
  traced.trace = add_to_script;
  traced.trace_context = &sent;
  Case *before = tree_shallow(arena, script);
  before->check = NULL;
  before->n_statements--;
  run_case(arena, &traced, before, NULL);
  return parse_case(arena, text_string(&sent), sent.length);
}

const Finding *finding_made_standalone(Arena *arena, const SessionOptions *options,
                                       const Finding *finding) {
  const Case *script = finding->script;
  Case *whole = finding_stands_alone(arena, options, finding)
                    ? NULL
                    : sent_beforehand(arena, options, script);
  if (!whole)
    return finding;
  APPEND(arena, whole, statements, script->statements[script->n_statements - 1]);
  whole->check = script->check;
  SessionOptions replay = options_for_replay(options);
  const Finding *again = run_case(arena, &replay, whole, NULL);
  return again ? again : finding;
}
