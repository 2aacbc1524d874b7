// A statement that meets a fault has happened wholly or not at all, and what was committed stays:
// atomiccommit.html, malloc.html and lang_transaction.html.
#include "engines/sqlite/followers/damage.h"
#include "engines/sqlite/followers/pragmas.h"
#include "engines/sqlite/oracles/fault_replay.h"
#include "grammar/base/random.h"
#include "harness/oracles/oracle.h"
#include "harness/subject/derive.h"

// What one engine does with the statement when nothing goes wrong.
typedef struct {
  const Subject *subject;
  Engine *engine;
  FaultKind kind;
  Aftermath without;
  Aftermath with;
} Baseline;

typedef struct {
  const char *rule;
  uint64_t call;
  Rows seen;
  Rows nearest;
  // They are the statement's own rows, and not contents.
  bool is_answer;
} Violation;

static Baseline measure(const Subject *subject, Engine *engine, FaultKind kind) {
  Baseline baseline = {subject, engine, kind};
  baseline.with = replay_with_fault(subject, subject->arena, engine, true, (Fault){kind});
  bool has_calls = baseline.with.answer.fallible_calls > 0;
  baseline.without = subject_is_query(subject) || !has_calls
                         ? baseline.with
                         : replay_with_fault(subject, subject->arena, engine, false, (Fault){kind});
  return baseline;
}

// ---- The rules ----

static Violation unless_among(Arena *arena, const char *rule, Rows seen,
                              const Rows *const *allowed) {
  for (const Rows *const *contents = allowed; *contents; contents++) {
    if (rows_same_bag(arena, &seen, *contents))
      return (Violation){0};
  }
  return (Violation){rule, .seen = seen, .nearest = **allowed};
}

static Violation violation_in_success(const Baseline *right, Arena *arena, const Aftermath *seen) {
  static const char rule[] = "A statement that succeeds despite a fault has done all its work.";
  const Aftermath *whole = &right->with;
  if (subject_is_query(right->subject) &&
      !rows_same_bag(arena, &seen->answer.rows, &whole->answer.rows))
    return (Violation){rule, 0, seen->answer.rows, whole->answer.rows, true};
  Violation violation = unless_among(arena, rule, seen->after_reopening,
                                     (const Rows *[]){&whole->after_reopening, NULL});
  return violation.rule || !seen->at_once.count
             ? violation
             : unless_among(arena, rule, seen->at_once, (const Rows *[]){&whole->at_once, NULL});
}

// The error may come after the commit, and may roll the whole transaction back.
static Violation violation_in_failure(const Baseline *right, Arena *arena, const Aftermath *seen) {
  static const char rule[] = "A statement that fails on a fault has done all its work or none.";
  const Aftermath *none = &right->without;
  const Aftermath *whole = &right->with;
  Violation violation =
      unless_among(arena, rule, seen->after_reopening,
                   (const Rows *[]){&none->after_reopening, &whole->after_reopening, NULL});
  return violation.rule || !seen->at_once.count
             ? violation
             : unless_among(
                   arena, rule, seen->at_once,
                   (const Rows *[]){&none->at_once, &whole->at_once, &none->after_reopening, NULL});
}

// A pragma such as integrity_check tells of a fault in its rows, and so rolls nothing back. The
// connection may go on failing until its transaction ends.
static bool tells_of_fault(const Baseline *right, Arena *arena, const Aftermath *seen) {
  return right->subject->statement->verb == VERB__PRAGMA && seen->answer.status == STATUS_OK &&
         !rows_same_bag(arena, &seen->answer.rows, &right->with.answer.rows);
}

static Violation try_call(const Baseline *right, uint64_t call) {
  Arena scratch = {0};
  Aftermath seen =
      replay_with_fault(right->subject, &scratch, right->engine, true, (Fault){right->kind, call});
  if (tells_of_fault(right, &scratch, &seen))
    seen.at_once = (Rows){0};
  Violation violation = seen.answer.status == STATUS_OK
                            ? violation_in_success(right, &scratch, &seen)
                            : violation_in_failure(right, &scratch, &seen);
  violation.call = call;
  violation.seen = rows_copy(right->subject->arena, violation.seen);
  arena_free(&scratch);
  return violation;
}

// ---- Which calls fail ----

// Power can also be lost after the last call.
static uint64_t count_calls(const Baseline *right) {
  const Answer *answer = &right->with.answer;
  uint64_t calls = answer->status == STATUS_OK ? answer->fallible_calls : 0;
  return calls + (calls && right->kind == FAULT_POWER_LOSS);
}

// Spreads its tries evenly, after one at `first`. The last call is among them.
static Violation try_evenly(const Baseline *right, uint64_t first, uint64_t tries) {
  uint64_t calls = count_calls(right);
  Violation violation = first && first <= calls ? try_call(right, first) : (Violation){0};
  tries = tries < calls ? tries : calls;
  for (uint64_t i = 1; !violation.rule && i <= tries; i++)
    violation = try_call(right, i * calls / tries);
  return violation;
}

enum { TRIES_IN_REPLAY = 48 };

static Violation search(const Baseline *right) {
  enum { SHORT_REPLAY = 8, TRIES_IF_SHORT = 600, TRIES_IF_LONG = 6, TRIES_IN_FUZZING = 3 };
  const Subject *subject = right->subject;
  if (subject->replayed)
    return try_evenly(right, subject->replayed->site, TRIES_IN_REPLAY);
  if (subject->options->every_variant)
    return try_evenly(right, 0,
                      replay_length(subject) <= SHORT_REPLAY ? TRIES_IF_SHORT : TRIES_IF_LONG);
  Random random = {subject->statement->pick};
  Violation violation = try_evenly(right, 0, right->kind == FAULT_POWER_LOSS);
  for (size_t i = 0; !violation.rule && i < TRIES_IN_FUZZING; i++)
    violation = try_call(right, 1 + random_below(&random, count_calls(right)));
  return violation;
}

// A change may have added or removed a few calls, so the base gets the neighbours too.
static bool base_has_violation(const Baseline *right, uint64_t call) {
  enum { NEARBY = 24 };
  if (!right->subject->options->base)
    return false;
  Baseline of_base = measure(right->subject, right->subject->options->base, right->kind);
  for (uint64_t near = call > NEARBY ? call - NEARBY : 1; near <= call + NEARBY; near++) {
    if (try_evenly(&of_base, near, 0).rule)
      return true;
  }
  return try_evenly(&of_base, 0, TRIES_IN_REPLAY).rule;
}

static void report(const Subject *subject, const Violation *violation) {
  name_site(subject, (uint32_t)violation->call);
  add_to_repro(subject, (ReproLine){REPRO_FAULT, subject->sql, (uint32_t)violation->call});
  Side seen = {subject->sql, violation->is_answer ? subject->statement->select : NULL,
               (Answer){.message = "", .rows = violation->seen}};
  Side nearest = {subject->sql, NULL, (Answer){.message = "", .rows = violation->nearest},
                  .is_right = true};
  judge(subject, &seen, &nearest, violation->rule);
}

static void check_fault(const Subject *subject, FaultKind kind) {
  Baseline right = measure(subject, subject->options->engine, kind);
  if (!count_calls(&right))
    return;
  Violation violation = search(&right);
  if (!violation.rule)
    record_agreement(subject);
  else if (base_has_violation(&right, violation.call))
    record_inherited(subject);
  else
    report(subject, &violation);
}

// ---- The variants ----

static bool can_meet_fault(const Subject *subject, Site site) {
  VerbCategory category = verb_traits(subject->statement->verb)->category;
  return replay_length(subject) && subject_answer(subject)->status == STATUS_OK &&
         category != CATEGORY_SHELL && category != CATEGORY_ATTACHMENT &&
         !has_volatile_call(subject->bound) && !subject->bound->has_side_effects &&
         !(subject_is_query(subject) && subject->bound->error.kind);
}

static bool can_write(const Subject *subject, Site site) {
  return can_meet_fault(subject, site) && !subject_is_query(subject);
}

static bool must_survive(const Subject *subject, Site site) {
  return can_write(subject, site) && !damage_of(subject)->has_given_up_durability;
}

// Out of memory, this pragma marks the built-in LIKE as case-sensitive. Every connection of the
// process shares that, so the trial would spoil all later checks.
static bool can_lack_memory(const Subject *subject, Site site) {
  return can_meet_fault(subject, site) && !sets_pragma(subject, "case_sensitive_like");
}

static void check_no_memory(const Subject *subject, Site site) {
  check_fault(subject, FAULT_NO_MEMORY);
}

static void check_io_error(const Subject *subject, Site site) {
  check_fault(subject, FAULT_IO_ERROR);
}

static void check_full_disk(const Subject *subject, Site site) {
  check_fault(subject, FAULT_FULL_DISK);
}

static void check_power_loss(const Subject *subject, Site site) {
  check_fault(subject, FAULT_POWER_LOSS);
}

static const OracleVariant VARIANTS[] = {
    {VARIANT__FAULT_POWER_LOSS, 5, AT_STATEMENT, 1, must_survive, check_power_loss, FROM_TEXT,
     .capabilities = CAN_INJECT_FAULTS, .traits.fault = "a loss of power"},
    {VARIANT__FAULT_IO_ERROR, 2, AT_STATEMENT, 1, can_write, check_io_error, FROM_TEXT,
     .capabilities = CAN_INJECT_FAULTS, .traits.fault = "an I/O error"},
    {VARIANT__FAULT_FULL_DISK, 1, AT_STATEMENT, 1, can_write, check_full_disk, FROM_TEXT,
     .capabilities = CAN_INJECT_FAULTS, .traits.fault = "a full disk"},
    {VARIANT__FAULT_NO_MEMORY, 2, AT_STATEMENT, 1, can_lack_memory, check_no_memory, FROM_TEXT,
     .capabilities = CAN_INJECT_FAULTS, .traits.fault = "a failed allocation"},
};

const Oracle FAULT_ORACLE = {ORACLE_ID__FAULT, PHASE_AFTER_RUN,     NEEDS_NO_SET_UP,
                             .share = 3,       .share_if_empty = 2, VARIANTS_OF(VARIANTS)};
