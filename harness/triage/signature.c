#include "harness/triage/signature.h"

#include "grammar/base/text.h"
#include "grammar/reduce/constructs.h"
#include "grammar/reduce/shrink.h"
#include "grammar/syntax/parse.h"
#include "grammar/tree/nodes.h"
#include "harness/protocol/clock.h"
#include "harness/triage/fixed.h"
#include "harness/triage/old_bug.h"
#include "harness/triage/standalone.h"

#include <string.h>

enum { MOST_ATTEMPTS = 4000 };

// ---- Reduction ----

typedef struct {
  SessionOptions options;
  const Finding *finding;
  // A smaller budget, which turns most candidates down sooner.
  uint64_t quick_steps;
  // In CPU time. After it, every candidate is turned down.
  double deadline_s;
  Arena scratch;
} Replay;

// An error must stay the same error, or one that a changed name explains. What a change broke must
// not turn into something that it fixed.
static bool is_same_failure(Arena *arena, const SessionOptions *options, const Finding *a,
                            const Finding *b) {
  enum { MESSAGE_PREFIX = 12 };
  if (b && (is_slowdown(a) || is_slowdown(b)))
    return is_slowdown(a) == is_slowdown(b);
  if (b && (is_timeout(a) || is_timeout(b)))
    return is_timeout(a) == is_timeout(b);
  return b && is_error(a) == is_error(b) && is_about_fate(a) == is_about_fate(b) &&
         strncmp(a->mismatch.first.message, b->mismatch.first.message, MESSAGE_PREFIX) == 0 &&
         !fault_that_was_fixed(arena, options, b);
}

static bool fails_within(Replay *replay, const Case *candidate, uint64_t steps) {
  SessionOptions options = replay->options;
  options.budget.steps = steps;
  arena_reset(&replay->scratch);
  return is_same_failure(&replay->scratch, &options, replay->finding,
                         run_case(&replay->scratch, &options, candidate, NULL));
}

// A statement that the smaller budget cuts short may be what makes a candidate fail.
static bool still_fails(const Case *candidate, void *context) {
  Replay *replay = context;
  uint64_t all_steps = replay->options.budget.steps;
  return own_cpu_seconds() < replay->deadline_s &&
         fails_within(replay, candidate, replay->quick_steps) &&
         (replay->quick_steps == all_steps || fails_within(replay, candidate, all_steps));
}

// Shrinking often makes a query endless, so candidates first get little more than the finding
// needs.
static uint64_t steps_needed(Replay *replay) {
  enum { FEWEST_STEPS = 10000 };
  uint64_t most = replay->options.budget.steps;
  uint64_t steps = FEWEST_STEPS;
  if (is_timeout(replay->finding))
    return most;
  while (steps < most && !fails_within(replay, replay->finding->script, steps))
    steps *= 4;
  return steps < most ? steps : most;
}

// A finding names its one check, so what the fuzzer picked is of no more use.
static Case *without_picks(Arena *arena, const Case *script) {
  Case *plain = tree_clone(arena, script);
  plain->is_generated = false;
  plain->profile_seed = 0;
  for (size_t i = 0; i < plain->n_statements; i++) {
    plain->statements[i]->pick = 0;
    plain->statements[i]->is_checked = false;
  }
  return plain;
}

static Case *with_literals_if_possible(Arena *arena, Case *script, Replay *replay) {
  Case *inlined = NULL;
  for (size_t i = 0; i < script->n_statements; i++) {
    if (!script->statements[i]->n_parameters)
      continue;
    inlined = inlined ? inlined : tree_clone(arena, script);
    inline_parameters(inlined->statements[i]);
  }
  return inlined && still_fails(inlined, replay) ? inlined : script;
}

// A sweep has put another value into the query. That query is the plainer finding.
static Case *with_swept_value(Arena *arena, Case *script, Replay *replay) {
  const Mismatch *mismatch = &replay->finding->mismatch;
  const char *sql = mismatch->check.variant == VARIANT__MODEL_SWEEP ? mismatch->steps->sql : "";
  const Case *query = parse_case(arena, sql, strlen(sql));
  if (!query || query->n_statements != 1)
    return script;
  Case *changed = tree_clone(arena, script);
  changed->statements[changed->n_statements - 1] = query->statements[0];
  changed->check->variant = VARIANT__MODEL_QUERY;
  changed->check->site = 0;
  return still_fails(changed, replay) ? changed : script;
}

// To keep a larger ratio than this would keep most of the data.
static double ratio_to_keep(const SessionOptions *options, const Finding *finding) {
  enum { AMPLE_RATIO = 10 };
  uint64_t found = finding->mismatch.first.steps / (finding->mismatch.second.steps + 1);
  double kept = found < AMPLE_RATIO ? (double)found : AMPLE_RATIO;
  return is_slowdown(finding) && kept > options->slowdown_ratio ? kept : options->slowdown_ratio;
}

static Finding *shrunk(Arena *arena, const SessionOptions *options, const Finding *finding,
                       double deadline_s) {
  Replay replay = {.options = *options, .finding = finding, .deadline_s = deadline_s};
  replay.quick_steps = steps_needed(&replay);
  Case *plain = with_swept_value(arena, without_picks(arena, finding->script), &replay);
  Case *script = shrink_case(arena, with_literals_if_possible(arena, plain, &replay), still_fails,
                             &replay, MOST_ATTEMPTS);
  arena_free(&replay.scratch);
  Finding *smaller = run_case(arena, options, script, NULL);
  return smaller ? smaller : (Finding *)finding;
}

Finding *finding_reduce_within(Arena *arena, const SessionOptions *options, const Finding *finding,
                               double seconds) {
  double deadline_s = own_cpu_seconds() + seconds;
  SessionOptions replay = options_for_replay(options);
  replay.slowdown_ratio = ratio_to_keep(options, finding);
  finding =
      finding_without_old_bug(arena, options, finding_made_standalone(arena, options, finding));
  Finding *reduced = shrunk(arena, &replay, finding, deadline_s);
  const Finding *of_change = finding_without_old_bug(arena, &replay, reduced);
  if (of_change != reduced)
    return shrunk(arena, &replay, of_change, deadline_s);
  if (own_cpu_seconds() > deadline_s)
    return reduced;
  // The first check in the usual order that fails is the plainest way to show it. It may also
  // let go of what only the original check needed.
  SessionOptions thorough = replay;
  thorough.every_variant = true;
  Finding *plainest = run_case(arena, &thorough, reduced->script, NULL);
  if (!is_same_failure(arena, &replay, finding, plainest) ||
      plainest->mismatch.check.variant == reduced->mismatch.check.variant)
    return reduced;
  plainest = shrunk(arena, &replay, plainest, deadline_s);
  return shows_old_bug(arena, &replay, plainest) ? reduced : plainest;
}

Finding *finding_reduce(Arena *arena, const SessionOptions *options, const Finding *finding) {
  return finding_reduce_within(arena, options, finding, USUAL_TRIAGE_SECONDS);
}

// ---- Cures ----

static bool is_cured(Arena *arena, const SessionOptions *options, const Case *script) {
  return run_case(arena, options, script, NULL) == NULL;
}

static Case *without_verb(Arena *arena, const Case *script, Verb verb) {
  Case *rest = tree_shallow(arena, script);
  for (size_t i = rest->n_statements - 1; i-- > 0;) {
    if (rest->statements[i]->verb == verb)
      REMOVE_AT(arena, rest, statements, i);
  }
  return rest->n_statements < script->n_statements ? rest : NULL;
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
  const Case *rest = without_verb(arena, script, VERB__CREATE_INDEX);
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

static Case *without_automatic_indexes(Arena *arena, const Case *script) {
  Case *changed = tree_shallow(arena, script);
  Statement *pragma = statement_of(arena, VERB__PRAGMA, "");
  pragma->pragma = PRAGMA_ID__automatic_index;
  INSERT_AT(arena, changed, statements, 0, pragma);
  return changed;
}

// Returns false if the time runs out.
static bool find_cures(Arena *arena, SessionOptions options, const Case *script, Words *cures) {
  double deadline_s = own_cpu_seconds() + USUAL_TRIAGE_SECONDS;
  const struct {
    const char *name;
    const Case *script;
  } changes[] = {{"indexes", without_indexes(arena, script)},
                 {"statistics", without_verb(arena, script, VERB__ANALYZE)},
                 {"automatic-index", without_automatic_indexes(arena, script)}};
  for (size_t i = 0; i < COUNT_OF(changes); i++) {
    if (changes[i].script && is_cured(arena, &options, changes[i].script))
      words_add(arena, cures, changes[i].name);
  }
  for (const EngineSwitch *option = engine_switches(options.engine); option->name; option++) {
    options.switches_off = option->mask;
    if (own_cpu_seconds() > deadline_s)
      return false;
    if (is_cured(arena, &options, script))
      words_add(arena, cures, option->name);
  }
  return true;
}

static bool differs_only_in_number_types(Arena *arena, const Mismatch *mismatch) {
  const Rows *first = &mismatch->first.rows;
  Collation *as_equals = NEW_ARRAY(arena, Collation, first->width);
  for (size_t i = 0; i < first->width; i++)
    as_equals[i] = COLLATION__BINARY;
  return !mismatch->ordered && first->count && first->width == mismatch->second.rows.width &&
         rows_same_bag_up_to_twins(arena, first, &mismatch->second.rows, as_equals);
}

static bool has_word(const char *words, const char *word, size_t length) {
  for (; *words; words += strspn(words, " ")) {
    size_t here = strcspn(words, " ");
    if (here == length && strncmp(words, word, length) == 0)
      return true;
    words += here;
  }
  return false;
}

// Whether every word of `few` is in `many`, or else in `excused`.
static bool is_subset(const char *few, const char *many, const char *excused) {
  for (; *few; few += strspn(few, " ")) {
    size_t length = strcspn(few, " ");
    if (!has_word(many, few, length) && !has_word(excused, few, length))
      return false;
    few += length;
  }
  return true;
}

// The cures that change which plan wins, and blame no one optimisation.
#define PLAN_CURES "automatic-index indexes statistics"

// A real that has lost its type shows wherever a row is stored on its way out. Which of those
// places a case happens to use says nothing, so only where the real came from counts.
static Signature signature_of_lost_real(Arena *arena, Words constructs) {
  static const char origins[] = "collation expression-index generated-column partial-index "
                                "returning rtree strict trigger update-from upsert without-rowid";
  Words kept = {0};
  words_add(arena, &kept, "integer-for-real");
  for (size_t i = 0; i < constructs.n_items; i++) {
    if (is_subset(constructs.items[i], origins, ""))
      words_add(arena, &kept, constructs.items[i]);
  }
  return (Signature){"", words_join(arena, kept)};
}

// Adds the words that go by how the check failed, and not by the case.
static Words with_manner(Arena *arena, Words words, const Finding *finding) {
  if (is_error(finding) || is_slowdown(finding))
    words_add(arena, &words, finding_kind(finding));
  if (finding->mismatch.check.variant == VARIANT__DML_INTEGRITY)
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
  text_add(&words, "error " REJECTION_PREFIX);
  for (const char *word = message; *word && *word != ':'; word += strspn(word, " ")) {
    size_t length = strcspn(word, " :");
    if (strcspn(word, "0123456789") >= length)
      text_format(&words, "-%.*s", (int)length, word);
    word += length;
  }
  return (Signature){"", text_string(&words)};
}

Signature finding_signature(Arena *arena, const SessionOptions *options, const Finding *finding) {
  if (finding->mismatch.check.variant == VARIANT__MODEL_COMPILES && is_error(finding))
    return signature_of_rejection(arena, finding->mismatch.first.message);
  Words constructs = with_manner(arena, constructs_of(arena, finding->script), finding);
  Words cures = {0};
  if (!find_cures(arena, options_for_replay(options), finding->script, &cures))
    return signature_without_cures(arena, finding);
  const char *cure_words = words_join(arena, cures);
  // To that optimisation, an indexed generated column is an indexed expression.
  if (is_subset("IndexedExpr", cure_words, ""))
    words_add(arena, &constructs, "expression-index");
  if (is_subset(cure_words, PLAN_CURES, "Coroutines QueryFlattener SimplifyJoin") &&
      !is_slowdown(finding) && differs_only_in_number_types(arena, &finding->mismatch))
    return signature_of_lost_real(arena, constructs);
  // A case with nothing notable in it must not cover every other.
  if (!constructs.n_items)
    words_add(arena, &constructs, "plain");
  return (Signature){cure_words, words_join(arena, constructs)};
}

bool is_cured_by_all_switches(Arena *arena, const SessionOptions *options, const Finding *finding) {
  SessionOptions unoptimised = options_for_replay(options);
  for (const EngineSwitch *option = engine_switches(options->engine); option->name; option++)
    unoptimised.switches_off |= option->mask;
  return is_cured(arena, &unoptimised, finding->script);
}

Signature signature_without_cures(Arena *arena, const Finding *finding) {
  return (Signature){UNKNOWN_CURES, words_join(arena, constructs_of(arena, finding->script))};
}

// Reduction can get stuck with these as mere scaffolding, so another instance of a cause may have
// them as well. Any other construct that is left was probably needed, and marks another cause.
#define SCAFFOLDING                                                                                \
  "affinity aggregate compound derived-table distinct in-list left-join likelihood limit offset "  \
  "or order subquery table-function using"

// Once an optimisation is to blame, these are more likely to be what made the planner choose it.
#define STEERING "collation filter generated-column partial-index without-rowid"

bool signature_covers(Signature cause, Signature other) {
  if (strcmp(cause.cures, UNKNOWN_CURES) == 0)
    return strcmp(other.cures, cause.cures) == 0 && strcmp(other.constructs, cause.constructs) == 0;
  bool blames_a_switch = !is_subset(cause.cures, PLAN_CURES, "");
  // With a cure, a write is only how the query came to be asked. An optimisation and two
  // constructs are so narrow that whatever else is left is more likely to be by chance.
  const char *excused = !strcmp(cause.constructs, "plain")                 ? ""
                        : blames_a_switch && strchr(cause.constructs, ' ') ? other.constructs
                        : blames_a_switch ? SCAFFOLDING " " STEERING " write"
                        : *cause.cures    ? SCAFFOLDING " write"
                                          : SCAFFOLDING;
  return is_subset(cause.cures, other.cures, blames_a_switch ? PLAN_CURES : "") &&
         (*cause.cures || !*other.cures) &&
         is_subset(cause.constructs, other.constructs, "plain") &&
         is_subset(other.constructs, cause.constructs, excused);
}

const char *signature_id(Arena *arena, Signature signature) {
  enum { LETTERS = 16 };
  const char *whole = arena_format(arena, "%s/%s", signature.cures, signature.constructs);
  uint64_t hash = hash_bytes(HASH_START, whole, strlen(whole));
  char *id = arena_alloc(arena, LETTERS + 1);
  for (size_t i = 0; i < LETTERS; i++, hash >>= 4)
    id[i] = (char)('a' + (hash & 15));
  return id;
}

// ---- Buckets ----

// The switches that change the answer of the statement under test, and the check that saw it.
uint64_t finding_bucket(Arena *arena, const SessionOptions *options, const Finding *finding) {
  SessionOptions replay = options_for_replay(options);
  const Case *script = finding->script;
  const Statement *tested = script->statements[script->n_statements - 1];
  Session *session = session_open(&replay);
  for (size_t i = 0; tested->verb == VERB__SELECT && i + 1 < script->n_statements; i++) {
    if (script->statements[i]->verb != VERB__SELECT)
      session_replay(session, script->statements[i], NULL);
  }
  uint32_t switches =
      tested->verb == VERB__SELECT ? session_decisive_switches(session, arena, tested) : 0;
  session_close(session);
  uint32_t parts[] = {switches, switches ? 0 : finding->mismatch.check.variant, tested->verb};
  return hash_bytes(HASH_START, parts, sizeof parts);
}
