#include "cli/script/check_statement.h"

#include "cli/script/expectations.h"
#include "grammar/base/text.h"
#include "grammar/syntax/lex.h"
#include "grammar/syntax/print.h"
#include "grammar/tree/nodes.h"
#include "harness/triage/finding.h"

#include <string.h>

static const char BAD_INPUT[] = "bad-input";

json_t *json_printable(Arena *arena, const char *text) {
  return json_string(printable(arena, text));
}

// ---- Where an error is ----

// What a message such as `no such column: t.x` or `near "x": syntax error` is about, or "".
static const char *subject_of(Arena *arena, const char *message) {
  static const char *const introductions[] = {"near ", "no column named ", ": "};
  for (size_t i = 0; i < COUNT_OF(introductions); i++) {
    const char *found = strstr(message, introductions[i]);
    if (!found)
      continue;
    const char *subject = found + strlen(introductions[i]);
    if (*subject == '"')
      return arena_text(arena, subject + 1, strcspn(subject + 1, "\""));
    return strncmp(subject, "main.", strlen("main.")) == 0 ? subject + strlen("main.") : subject;
  }
  return "";
}

// Reads a token, or several with dots between them, and moves `token` past them.
static const char *take_dotted_name(Arena *arena, Token *token) {
  Text name = {.arena = arena};
  bool after_dot = false;
  do {
    text_add(&name, token_unquoted(arena, token));
    after_dot = token_is(token, ".");
    *token = lex_significant_token(token->text + token->length);
  } while (token->kind != TOKEN_END && (after_dot || token_is(token, ".")));
  return text_string(&name);
}

// SQLite's messages name a culprit but not its place, so this takes its first mention.
static Position position_of_error(Arena *arena, const ScriptStatement *source,
                                  const Answer *answer) {
  if (answer->status == STATUS_SYNTAX_ERROR && source->unreadable)
    return source->stop;
  const char *subject = subject_of(arena, answer->message);
  for (Token token = lex_token(source->text); *subject && token.kind != TOKEN_END;) {
    const char *place = token.text;
    if (same_name(take_dotted_name(arena, &token), subject))
      return position_in_statement(source, place);
  }
  return source->start;
}

// Text that is pasted from a page or a word processor has characters that look like spaces and
// quotes, and that SQLite takes for letters.
static Note explain_error(Arena *arena, const ScriptStatement *source, const Answer *answer) {
  static const char *const lookalikes[][2] = {
      {"\u00a0", "a no-break space"}, {"\u202f", "a no-break space"},
      {"\u3000", "a wide space"},     {"\u200b", "a zero-width space"},
      {"\u2018", "a curly quote"},    {"\u201c", "a curly quote"}};
  for (Token token = lex_token(source->text); token.kind != TOKEN_END;
       token = lex_token(token.text + token.length)) {
    bool is_bare = token.kind == TOKEN_WORD || token.kind == TOKEN_ILLEGAL;
    for (size_t i = 0; is_bare && i < COUNT_OF(lookalikes); i++) {
      const char *place =
          memmem(token.text, token.length, lookalikes[i][0], strlen(lookalikes[i][0]));
      if (place)
        return (Note){position_in_statement(source, place),
                      arena_format(arena, "%s (there is %s here, which SQLite reads as a letter)",
                                   answer->message, lookalikes[i][1])};
    }
  }
  return (Note){position_of_error(arena, source, answer), answer->message};
}

// ---- Records ----

static const char *sql_of(Arena *arena, const ScriptStatement *source) {
  return source->text ? source->text : print_statement(arena, source->tree);
}

static json_t *new_record(Arena *arena, const ScriptStatement *source, const char *status) {
  return json_pack("{sI sI ss so ss s[] s[]}", "line", (json_int_t)source->start.line, "column",
                   (json_int_t)source->start.column, "verb", ENUM_NAME(verb, source->tree->verb),
                   "sql", json_printable(arena, sql_of(arena, source)), "status", status, "checks",
                   "failures");
}

static json_t *add_failure(Arena *arena, json_t *record, const char *kind, Note note) {
  json_t *failure =
      json_pack("{ss sI sI so}", "kind", kind, "line", (json_int_t)note.at.line, "column",
                (json_int_t)note.at.column, "message", json_printable(arena, note.text));
  json_array_append_new(json_object_get(record, "failures"), failure);
  return failure;
}

json_t *fatal_statement_record(Arena *arena, const FileStatement *statement, const char *kind,
                               const char *message) {
  json_t *record = new_record(arena, &statement->source, kind);
  add_failure(arena, record, kind, (Note){statement->source.start, message});
  return record;
}

bool is_bad_input(const json_t *record) {
  const json_t *first = json_array_get(json_object_get(record, "failures"), 0);
  return first && strcmp(json_string_value(json_object_get(first, "kind")), BAD_INPUT) == 0;
}

// One entry for each combination of oracle, verdict and reason.
static void add_checks(json_t *record, const Outcome *outcome) {
  int counts[VERDICT_COUNT][ORACLE_COUNT][REASON_COUNT] = {0};
  for (const CheckResult *check = outcome->checks; check < outcome->checks + outcome->n_checks;
       check++)
    counts[check->verdict][check->oracle][check->reason]++;
  for (Verdict verdict = 0; verdict < VERDICT_COUNT; verdict++) {
    for (OracleId oracle = 0; (int)oracle < ORACLE_COUNT; oracle++) {
      for (Reason reason = 0; reason < REASON_COUNT; reason++) {
        int count = counts[verdict][oracle][reason];
        if (count)
          json_array_append_new(json_object_get(record, "checks"),
                                json_pack("{ss ss ss* si}", "oracle", oracle_name(oracle),
                                          "verdict", verdict_name(verdict), "reason",
                                          reason ? reason_name(reason) : NULL, "count", count));
      }
    }
  }
}

static void add_mismatch(Arena *arena, json_t *record, Position at, const Finding *finding) {
  const Check *check = &finding->mismatch.check;
  json_t *failure = add_failure(arena, record, finding_kind(finding),
                                (Note){at, finding_explanation(arena, finding)});
  json_object_set_new(failure, "oracle", json_string(oracle_name(check->oracle)));
  json_object_set_new(failure, "variant", json_string(variant_name(arena, check->variant)));
}

// Why the file cannot go on, or a Note without text. A fuzzer's cases are full of statements that
// do not compile or end, so only a script is held to that.
static Note input_problem(Arena *arena, const FileStatement *statement, const Answer *answer) {
  const ScriptStatement *source = &statement->source;
  if (answer->status == STATUS_REFUSED)
    return (Note){source->start, "the script is refused: it attaches or writes a file"};
  const Expectations *expected = statement->expected;
  if (!source->text || (expected && (expected->error_pattern || expected->ignore_reason)))
    return (Note){0};
  if (answer->status == STATUS_SYNTAX_ERROR || answer->status == STATUS_REJECTED)
    return explain_error(arena, source, answer);
  if (answer->status == STATUS_OVER_BUDGET)
    return (Note){source->start,
                  arena_format(arena,
                               "the statement is past the limits on steps, memory or rows (%s)",
                               answer->message)};
  return (Note){0};
}

// NULL if it was checked, or is not of a kind that could be.
static const char *why_unchecked(const ScriptStatement *source, const Outcome *outcome) {
  Verb verb = source->tree->verb;
  if (verb == VERB__RAW)
    return source->why_raw ? source->why_raw : "it is not in the grammar";
  return verb == VERB__SELECT || is_write(verb) ? outcome->unchecked : NULL;
}

static json_t *record_of_outcome(Arena *arena, const ScriptStatement *source,
                                 const Outcome *outcome) {
  static const char *const statuses[] = {[STATUS_OK] = "ok",
                                         [STATUS_SYNTAX_ERROR] = "syntax-error",
                                         [STATUS_REJECTED] = "rejected",
                                         [STATUS_FAILED] = "failed",
                                         [STATUS_OVER_BUDGET] = "over-budget",
                                         [STATUS_REFUSED] = "refused",
                                         [STATUS_UNEXPECTED] = "unexpected-error"};
  json_t *record = new_record(arena, source, statuses[outcome->answer.status]);
  if (outcome->answer.status != STATUS_OK)
    json_object_set_new(record, "error", json_printable(arena, outcome->answer.message));
  const char *unchecked = why_unchecked(source, outcome);
  if (unchecked)
    json_object_set_new(record, "unchecked", json_printable(arena, unchecked));
  add_checks(record, outcome);
  return record;
}

static void add_expectations(Arena *arena, json_t *record, const FileStatement *statement,
                             const Answer *answer, const char *plan) {
  const ScriptStatement *source = &statement->source;
  const char *unmet[] = {unmet_answer(arena, statement->expected, source->text, answer),
                         unmet_plan(arena, statement->expected, plan)};
  for (size_t i = 0; i < COUNT_OF(unmet); i++) {
    if (unmet[i])
      add_failure(arena, record, "expectation", (Note){source->start, unmet[i]});
  }
  json_object_set_new(record, "as_expected", json_boolean(!unmet[0] && !unmet[1]));
}

static json_t *ignored_record(Arena *arena, const FileStatement *statement) {
  json_t *record = new_record(arena, &statement->source, "ignored");
  const char *why = arena_format(arena, "ignored: %s", statement->expected->ignore_reason);
  json_object_set_new(record, "unchecked", json_printable(arena, why));
  return record;
}

json_t *check_statement(Arena *arena, Session *session, const FileStatement *statement,
                        Case *so_far) {
  const ScriptStatement *source = &statement->source;
  const Expectations *expected = statement->expected;
  bool ignored = expected && expected->ignore_reason;
  // An ignored query may be one that crashes. Anything else may be needed by what follows.
  if (ignored && source->tree->verb == VERB__SELECT)
    return ignored_record(arena, statement);
  // The plan is taken first, since the statement may change what it depends on.
  bool needs_plan = expected && (expected->in_plan.n_items || expected->not_in_plan.n_items);
  const char *plan = needs_plan ? session_query_plan(session, arena, source->text) : NULL;
  const Outcome *outcome = session_run(session, source->tree, source->text);
  Note problem = input_problem(arena, statement, &outcome->answer);
  if (ignored && !problem.text)
    return ignored_record(arena, statement);
  json_t *record = record_of_outcome(arena, source, outcome);
  if (outcome->mismatch)
    add_mismatch(arena, record, source->start, &(Finding){so_far, *outcome->mismatch});
  if (problem.text)
    add_failure(arena, record, BAD_INPUT, problem);
  else if (expected)
    add_expectations(arena, record, statement, &outcome->answer, plan);
  return record;
}
