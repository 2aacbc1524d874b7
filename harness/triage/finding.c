#include "harness/triage/finding.h"

#include "grammar/base/text.h"
#include "grammar/syntax/parse.h"

#include <string.h>

SessionOptions options_for_case(const Case *script, Engine *engine, OracleSet oracles) {
  bool is_fuzzed = script->is_generated;
  return (SessionOptions){.engine = engine,
                          .oracles = oracles,
                          .every_variant = !is_fuzzed && !script->check && !script->n_earlier,
                          .budget = is_fuzzed ? FUZZING_BUDGET : SCRIPT_BUDGET};
}

SessionOptions options_for_replay(const SessionOptions *options) {
  SessionOptions quiet = *options;
  quiet.stats = NULL;
  quiet.trace = NULL;
  quiet.observe = NULL;
  quiet.compares_programs = false;
  quiet.every_variant = false;
  // A neighbour of a finding that crashes the engine is not that finding.
  quiet.budget.survives_crashes = true;
  return quiet;
}

static const char *copy_string(Arena *arena, const char *string) {
  return arena_text(arena, string, strlen(string));
}

static const Answer *copy_if_any(Arena *arena, const Answer *answer) {
  if (!answer)
    return NULL;
  Answer copy = answer_copy(arena, *answer);
  return arena_copy(arena, &copy, sizeof copy);
}

// A mismatch lives only as long as its statement. This copies it, for the case up to `tested`.
static Finding *finding_keep(Arena *arena, const Case *script, size_t tested,
                             const Mismatch *mismatch) {
  Finding *finding = NEW(arena, Finding);
  Mismatch *kept = &finding->mismatch;
  *kept = *mismatch;
  kept->first = answer_copy(arena, mismatch->first);
  kept->second = answer_copy(arena, mismatch->second);
  kept->base_first = copy_if_any(arena, mismatch->base_first);
  kept->base_second = copy_if_any(arena, mismatch->base_second);
  kept->right = copy_if_any(arena, mismatch->right);
  kept->first_plan = copy_string(arena, mismatch->first_plan);
  kept->second_plan = copy_string(arena, mismatch->second_plan);
  kept->lines = arena_copy(arena, mismatch->lines, mismatch->n_lines * sizeof(ReproLine));
  for (size_t i = 0; i < kept->n_lines; i++)
    kept->lines[i].sql = copy_string(arena, kept->lines[i].sql);
  finding->script = tree_shallow(arena, script);
  finding->script->n_statements = tested + 1;
  finding->script->check = tree_shallow(arena, &mismatch->check);
  return finding;
}

typedef enum { CHECK_ALL, REPLAY_LAST, EXAMINE_LAST } Mode;

static const Outcome *run_statement(Session *session, const Case *script, size_t index, Mode mode) {
  const Statement *statement = script->statements[index];
  if (mode == CHECK_ALL)
    return session_run(session, statement, NULL);
  if (index + 1 < script->n_statements)
    return session_replay(session, statement, NULL);
  return mode == REPLAY_LAST ? session_replay(session, statement, script->check)
                             : session_run_every_variant(session, statement);
}

static Finding *run_statements(Arena *arena, const SessionOptions *options, const Case *script,
                               Mode mode, volatile size_t *tested) {
  Session *session = session_open(options);
  Status *statuses = NEW_ARRAY(arena, Status, script->n_statements);
  // What was drawn for a parameter is part of the finding.
  Case valued = *script;
  valued.statements =
      arena_copy(arena, script->statements, script->n_statements * sizeof(Statement *));
  Finding *finding = NULL;
  for (size_t i = 0; !finding && i < script->n_statements; i++) {
    if (tested)
      *tested = i;
    if (i + 1 == script->n_statements)
      session_expect_end(session);
    const Outcome *outcome = run_statement(session, script, i, mode);
    statuses[i] = outcome->answer.status;
    if (script->statements[i]->n_parameters)
      valued.statements[i] = with_parameter_values(arena, script->statements[i], outcome);
    if (options->observe) {
      Case so_far = CASE__INIT;
      so_far.statements = script->statements;
      so_far.n_statements = i + 1;
      so_far.is_generated = script->is_generated;
      so_far.profile_seed = script->profile_seed;
      options->observe(session, &so_far, outcome);
    }
    if (outcome->mismatch) {
      finding = finding_keep(arena, &valued, i, outcome->mismatch);
      finding->statuses = statuses;
    }
  }
  session_close(session);
  return finding;
}

static Mode mode_for(const SessionOptions *options, const Case *script) {
  return script->check && !options->every_variant ? REPLAY_LAST : CHECK_ALL;
}

static void run_earlier_cases(const SessionOptions *options, const Case *script) {
  SessionOptions as_fuzzed = options_for_replay(options);
  as_fuzzed.budget = FUZZING_BUDGET;
  for (size_t i = 0; i < script->n_earlier; i++) {
    Arena scratch = {0};
    const Case *earlier = script->earlier[i];
    run_statements(&scratch, &as_fuzzed, earlier, mode_for(&as_fuzzed, earlier), NULL);
    arena_free(&scratch);
  }
}

Finding *run_case(Arena *arena, const SessionOptions *options, const Case *script,
                  volatile size_t *tested) {
  run_earlier_cases(options, script);
  Finding *finding = run_statements(arena, options, script, mode_for(options, script), tested);
  if (options->stats)
    options->stats->cases++;
  return finding;
}

Finding *examine_last_statement(Arena *arena, const SessionOptions *options, const Case *script) {
  return run_statements(arena, options, script, EXAMINE_LAST, NULL);
}

// ---- Findings that need earlier checks ----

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

// ---- Kinds of finding ----

bool is_slowdown(const Finding *finding) {
  return finding->mismatch.traits.compares_steps;
}

bool is_timeout(const Finding *finding) {
  return finding->mismatch.first.status == STATUS_OVER_BUDGET && !is_slowdown(finding);
}

bool is_error(const Finding *finding) {
  return finding->mismatch.first.status != STATUS_OK && !is_slowdown(finding);
}

FindingKind finding_kind(const Finding *finding) {
  if (finding->is_mere_change)
    return KIND_CHANGED;
  if (is_slowdown(finding) || is_timeout(finding))
    return is_slowdown(finding) ? KIND_SLOWDOWN : KIND_TIMEOUT;
  return is_error(finding) ? KIND_ERROR : KIND_WRONG_RESULT;
}

bool compares_engines(const Finding *finding) {
  return finding->mismatch.traits.compares_engines &&
         finding->mismatch.first.status != STATUS_UNEXPECTED;
}

bool ends_wrongly(const Finding *finding) {
  const Mismatch *mismatch = &finding->mismatch;
  return !mismatch->traits.compares_engines && mismatch->right && !mismatch->base_second &&
         (mismatch->first.status == STATUS_OK) != (mismatch->right->status == STATUS_OK) &&
         mismatch->first.status != STATUS_UNEXPECTED;
}

bool needs_program(const Finding *finding) {
  FOR_EACH(line, finding->mismatch.lines, finding->mismatch.n_lines) {
    if (needs_c_interface(line))
      return true;
  }
  return false;
}

const char *fault_phrase(const Finding *finding) {
  return finding->mismatch.traits.fault;
}
