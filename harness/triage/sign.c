#include "harness/triage/sign.h"

#include "grammar/base/text.h"
#include "grammar/reduce/construct_traits.h"
#include "grammar/reduce/details.h"
#include "grammar/reduce/shrink.h"
#include "grammar/syntax/parse.h"
#include "grammar/tree/nodes.h"
#include "harness/driver/driver.h"
#include "harness/isolate/process.h"
#include "harness/triage/reduce.h"

#include <string.h>

// ---- Cures ----

static bool is_cured(Arena *arena, const SessionOptions *options, const Case *script) {
  return run_case(arena, options, script, NULL) == NULL;
}

static void drop_unique(Constraint **constraints, size_t *count) {
  size_t kept = 0;
  for (size_t i = 0; i < *count; i++) {
    if (constraints[i]->kind != CONSTRAINT__KIND__UNIQUE)
      constraints[kept++] = constraints[i];
  }
  *count = kept;
}

// To the planner, UNIQUE is one more way to make an index. To an upsert it is more than that.
static Case *without_indexes(Arena *arena, const Case *script) {
  const Case *rest = case_without_verb(arena, script, VERB__CREATE_INDEX);
  const Write *write = script->statements[script->n_statements - 1]->write;
  Case *plain = tree_clone(arena, rest ? rest : script);
  for (size_t i = 0; i < plain->n_statements && !(write && write->n_upserts); i++) {
    TableDef *table = plain->statements[i]->table;
    if (!table)
      continue;
    drop_unique(table->constraints, &table->n_constraints);
    FOR_EACH(column, table->columns, table->n_columns) {
      drop_unique((*column)->constraints, &(*column)->n_constraints);
    }
  }
  return tree_equal(plain, script) ? NULL : plain;
}

static Case *without_automatic_indexes(Arena *arena, const Engine *engine, const Case *script) {
  if (!engine_can(engine, CAN_CHANGE_SETTINGS))
    return NULL;
  const char *sql = engine->driver->settings[SETTING_AUTOMATIC_INDEXES].turn_off;
  Case *changed = tree_shallow(arena, script);
  INSERT_AT(arena, changed, statements, 0, parse_case(arena, sql, strlen(sql))->statements[0]);
  return changed;
}

// Returns false if the time runs out.
static bool find_cures(Arena *arena, SessionOptions options, const Case *script, Cures *cures) {
  double deadline_s = own_cpu_seconds() + USUAL_TRIAGE_SECONDS;
  const struct {
    PlanInput input;
    const Case *script;
  } changes[] = {{PLAN_INDEXES, without_indexes(arena, script)},
                 {PLAN_STATISTICS, case_without_verb(arena, script, VERB__ANALYZE)},
                 {PLAN_AUTOMATIC_INDEX, without_automatic_indexes(arena, options.engine, script)}};
  for (size_t i = 0; i < COUNT_OF(changes); i++) {
    if (changes[i].script && is_cured(arena, &options, changes[i].script))
      cures->plan_inputs |= changes[i].input;
  }
  for (const EngineSwitch *option = engine_switches(options.engine); option->name; option++) {
    options.switches_off = option->mask;
    if (own_cpu_seconds() > deadline_s)
      return false;
    if (is_cured(arena, &options, script))
      words_add(arena, &cures->switches, option->name);
  }
  return true;
}

bool is_cured_by_all_switches(Arena *arena, const SessionOptions *options, const Finding *finding) {
  SessionOptions unoptimised = options_for_replay(options);
  unoptimised.switches_off |= engine_all_switches(options->engine);
  return is_cured(arena, &unoptimised, finding->script);
}

// ---- Signatures ----

static bool differs_only_in_number_types(Arena *arena, const Mismatch *mismatch) {
  const Rows *first = &mismatch->first.rows;
  Collation *as_equals = NEW_ARRAY(arena, Collation, first->width);
  for (size_t i = 0; i < first->width; i++)
    as_equals[i] = COLLATION__BINARY;
  return !mismatch->ordered && first->count && first->width == mismatch->second.rows.width &&
         rows_equal_bag(arena, first, &mismatch->second.rows, as_equals);
}

static SwitchSet curing_switches(const Engine *engine, Cures cures) {
  SwitchSet switches = 0;
  FOR_EACH(name, cures.switches.items, cures.switches.n_items) {
    switches |= engine_switch_mask(engine, *name);
  }
  return switches;
}

// A real that has lost its type shows wherever a row is stored on its way out. Which of those
// places a case happens to use says nothing, so only where the real came from counts.
static Signature signature_of_lost_real(Arena *arena, Words constructs) {
  Signature signature = {.loses_a_real = true};
  FOR_EACH(word, constructs.items, constructs.n_items) {
    if (construct_has(*word, MAKES_REALS))
      words_add(arena, &signature.constructs, *word);
  }
  return signature;
}

// Adds the words that go by how the check failed, and not by the case.
static Words with_manner(Arena *arena, Words words, const Finding *finding) {
  if (is_error(finding) || is_slowdown(finding))
    words_add(arena, &words, kind_name(finding_kind(finding)));
  if (finding->mismatch.traits.checks_integrity)
    words_add(arena, &words, "integrity");
  if (needs_program(finding))
    words_add(arena, &words, variant_name(arena, finding->mismatch.check.variant));
  return words;
}

bool fail_in_same_manner(Arena *arena, const Finding *a, const Finding *b) {
  return strcmp(words_join(arena, with_manner(arena, (Words){0}, a)),
                words_join(arena, with_manner(arena, (Words){0}, b))) == 0;
}

// One refusal shows in any statement that holds its cause, so only its message counts: without the
// name after its colon, and without words that have digits.
static Signature signature_of_rejection(Arena *arena, const char *message) {
  Text words = {.arena = arena};
  for (const char *word = message; *word && *word != ':'; word += strspn(word, " ")) {
    size_t length = strcspn(word, " :");
    if (strcspn(word, "0123456789") >= length)
      text_format(&words, "-%.*s", (int)length, word);
    word += length;
  }
  Signature signature = {.rejection = text_string(&words)};
  words_add(arena, &signature.constructs, kind_name(KIND_ERROR));
  return signature;
}

// Such an engine has no switches, so all rests on the case and on how it fails. A message without a
// colon names no table or column, and a refusal in such words is particular enough by itself.
static Signature detailed_signature(Arena *arena, const Finding *finding) {
  const Answer *answer = &finding->mismatch.first;
  Signature signature =
      is_error(finding) ? signature_of_rejection(arena, answer->message) : (Signature){0};
  if (!did_not_compile(answer->status) || strchr(answer->message, ':'))
    signature.constructs = with_manner(arena, details_of(arena, finding->script), finding);
  if (ends_wrongly(finding) && !is_error(finding))
    words_add(arena, &signature.constructs, "missing-error");
  signature.is_detailed = true;
  return signature;
}

Signature finding_signature(Arena *arena, const SessionOptions *options, const Finding *finding) {
  if (options->engine->facts.judge)
    return detailed_signature(arena, finding);
  if (finding->mismatch.traits.checks_compilation && is_error(finding))
    return signature_of_rejection(arena, finding->mismatch.first.message);
  Words constructs = with_manner(arena, constructs_of(arena, finding->script), finding);
  Cures cures = {0};
  if (!find_cures(arena, options_for_replay(options), finding->script, &cures))
    return signature_without_cures(arena, finding);
  SwitchSet curing = curing_switches(options->engine, cures);
  // To such an optimisation, an indexed generated column is an indexed expression.
  if (curing & engine_switches_with(options->engine, SWITCH_READS_INDEXED_EXPRESSIONS))
    words_add(arena, &constructs, "expression-index");
  bool only_moves_rows =
      !(curing & ~engine_switches_with(options->engine, SWITCH_AVOIDS_STORING_ROWS));
  if (only_moves_rows && !is_slowdown(finding) &&
      differs_only_in_number_types(arena, &finding->mismatch))
    return signature_of_lost_real(arena, constructs);
  return (Signature){cures, constructs};
}

Signature signature_without_cures(Arena *arena, const Finding *finding) {
  return (Signature){{.are_unknown = true}, constructs_of(arena, finding->script)};
}

// ---- Buckets ----

// Which of its many oracles sees a bug of a young engine first is a matter of chance.
static uint64_t bucket_by_manner(Arena *arena, const Finding *finding) {
  const char *manner = words_join(arena, with_manner(arena, (Words){0}, finding));
  const char *message = signature_of_rejection(arena, finding->mismatch.first.message).rejection;
  return hash_bytes(hash_bytes(HASH_START, manner, strlen(manner)), message, strlen(message));
}

// The switches that change the answer of the statement under test, the check that saw it, and how
// it failed.
uint64_t finding_bucket(Arena *arena, const SessionOptions *options, const Finding *finding) {
  if (options->engine->facts.judge)
    return bucket_by_manner(arena, finding);
  SessionOptions replay = options_for_replay(options);
  const Case *script = finding->script;
  const Statement *tested = script->statements[script->n_statements - 1];
  Session *session = session_open(&replay);
  for (size_t i = 0; tested->verb == VERB__SELECT && i + 1 < script->n_statements; i++) {
    if (script->statements[i]->verb != VERB__SELECT)
      session_replay(session, script->statements[i], NULL);
  }
  SwitchSet switches =
      tested->verb == VERB__SELECT ? session_decisive_switches(session, arena, tested) : 0;
  session_close(session);
  uint64_t parts[] = {switches, switches ? 0 : finding->mismatch.check.variant, tested->verb,
                      bucket_by_manner(arena, finding)};
  return hash_bytes(HASH_START, parts, sizeof parts);
}
