// Usage: spoil LIBRARY queries|writes FIRST_SEED CASES [--base] [--choices-only] [--show-misses]
//
// Spoils the engine's answers to generated statements, in ways that no choice explains, and prints
// the share that the oracles report: in all, for each way, and for each kind of choice that the
// statement holds. With --base, the unspoilt engine is also the base. --choices-only passes over a
// statement that has no choice, which gives the rare kinds a larger sample in the same time.
//
// The linker puts the three __wrap_ functions in the way of the harness's own calls.
#include "engines/engine_kind.h"
#include "grammar/base/random.h"
#include "grammar/dialects/sqlite/model/model.h"
#include "grammar/generate/generate.h"
#include "grammar/syntax/print.h"
#include "harness/ambiguity/dependence.h"
#include "harness/ambiguity/write_reach.h"
#include "harness/oracles/selection.h"
#include "harness/subject/derive.h"
#include "harness/subject/model.h"
#include "harness/subject/state.h"

#include <err.h>
#include <stdio.h>
#include <stdlib.h>

typedef enum {
  UNSPOILT,
  STRANGE_VALUE,
  ROW_MORE,
  ROW_FEWER,
  SWAPPED_KEYS,
  ERROR,
  SPOIL_COUNT
} Spoil;

static const char *const SPOIL_NAMES[] = {"", "value", "row-more", "row-fewer", "order", "error"};

// The statement under test, and what is done to it.
static struct {
  const Statement *statement;
  Spoil spoil;
  uint64_t seed;
  bool was_spoilt;

  const Database *database;
  const Bound *bound;
  bool has_run;
  // How the oracles' queries for a write's table begin.
  const char *table_sql;
  bool has_fixed_count;
  Reasons reasons;
} trial;

// ---- Spoiling ----

// It has the type of the value that it replaces, and lies beyond any that the generator makes up.
static Value strange_value(Value old) {
  switch (old.type) {
  case VALUE_INTEGER: return (Value){VALUE_INTEGER, .integer = 7340033123};
  case VALUE_REAL: return (Value){VALUE_REAL, .real = 7340033123.625};
  default: return (Value){old.type ? old.type : VALUE_TEXT, .bytes = "q~zj~", .length = 5};
  }
}

static bool swap_unequal_keys(Arena *arena, Rows *rows, size_t row) {
  const Query *query = trial.bound->query;
  if (trial.statement->verb != VERB__SELECT || !query->select->n_order_by)
    return false;
  const Expr *term = query->select->order_by[0]->expr;
  int column = ordered_result(query, term);
  size_t size = rows->width * sizeof(Value);
  for (size_t other = 0; column >= 0 && other < rows->count; other++) {
    Value *a = (Value *)rows_at(rows, row), *b = (Value *)rows_at(rows, other);
    if (value_compare(&a[column], &b[column], order_collation(query, term))) {
      const Value *kept = arena_copy(arena, a, size);
      memcpy(a, b, size);
      memcpy(b, kept, size);
      return true;
    }
  }
  return false;
}

static bool spoil_rows(Arena *arena, Rows *rows) {
  Random random = {trial.seed};
  if (!rows->count)
    return false;
  size_t row = random_below(&random, rows->count);
  size_t size = rows->width * sizeof(Value);
  rows->values =
      memcpy(arena_take(arena, (rows->count + 1) * size), rows->values, rows->count * size);
  Value *values = (Value *)rows_at(rows, row);
  if (trial.spoil == STRANGE_VALUE) {
    // The last of a table's values is its rowid, which nobody may have chosen.
    Value *value =
        &values[random_below(&random, rows->width - (trial.table_sql && rows->width > 1))];
    *value = strange_value(*value);
    return true;
  }
  if (trial.spoil == SWAPPED_KEYS)
    return swap_unequal_keys(arena, rows, row);
  if (!trial.has_fixed_count)
    return false;
  if (trial.spoil == ROW_MORE)
    memmove(values + rows->width, values, (rows->count++ - row) * size);
  else
    memmove(values, values + rows->width, (--rows->count - row) * size);
  return true;
}

static Answer made_up_error(void) {
  static const Answer errors[] = {
      {STATUS_FAILED, "integer overflow", .error_kind = ERROR_OVERFLOW},
      {STATUS_FAILED, "malformed JSON", .error_kind = ERROR_JSON},
      {STATUS_FAILED, "ESCAPE expression must be a single character", .error_kind = ERROR_ESCAPE},
      {STATUS_FAILED, "argument of ntile must be a positive integer", .error_kind = ERROR_WINDOW},
      {STATUS_FAILED, "datatype mismatch", .error_kind = ERROR_MISMATCH, .breaks_constraint = true},
      {STATUS_FAILED, "CHECK constraint failed", .error_kind = ERROR_CHECK,
       .breaks_constraint = true},
  };
  Random random = {trial.seed};
  return errors[random_below(&random, COUNT_OF(errors) - !trial.table_sql)];
}

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming)
Answer __real_database_run(Database *database, Arena *arena, const char *sql,
                           const RunOptions *options);
void __real_tell_followers(const Subject *subject, Moment moment);
ModelAnswer __real_model_answer(Arena *arena, const ModelHost *host, const Bound *bound,
                                Exploration *exploration);

Answer __wrap_database_run(Database *database, Arena *arena, const char *sql,
                           const RunOptions *options) {
  bool is_target = trial.spoil && database == trial.database;
  bool is_own = is_target && options && options->is_own;
  if (is_own && trial.spoil == ERROR) {
    trial.was_spoilt = true;
    return made_up_error();
  }
  Answer answer = __real_database_run(database, arena, sql, options);
  bool reads_table = is_target && trial.has_run && trial.table_sql &&
                     strncmp(sql, trial.table_sql, strlen(trial.table_sql)) == 0;
  if (trial.table_sql ? reads_table : is_own)
    trial.was_spoilt |= spoil_rows(arena, &answer.rows);
  trial.has_run |= is_own;
  return answer;
}

// ---- What the statement holds ----

static void note_choices(const ModelAnswer *answer, Reasons more) {
  trial.reasons = answer->end ? REASON_BIT(reason_of_model(answer)) : answer->reasons | more;
  trial.has_fixed_count |= !trial.reasons;
}

static void describe_write(const Subject *subject) {
  const Object *table = subject->bound->target->ranges[0]->table;
  const Prediction *prediction = prediction_of_statement(subject);
  char *sql = (char *)contents_sql(subject, table, true);
  char *hint = strstr(sql, " NOT INDEXED");
  trial.table_sql =
      arena_text(subject->progress->arena, sql, hint ? (size_t)(hint - sql) : strlen(sql));
  Rows one_row = {1, 1, NEW(subject->arena, Value)};
  trial.has_fixed_count =
      rule_on_reach(subject, table, &one_row, &(Rows){1}, REASON_NONE).verdict == VERDICT_MISMATCH;
  trial.reasons = REASON_BIT(REASON_NOT_MODELLED);
  if (prediction)
    note_choices(&prediction->answer,
                 prediction->depends_on_order ? REASON_BIT(REASON_WRITE_ORDER) : 0);
}

void __wrap_tell_followers(const Subject *subject, Moment moment) {
  __real_tell_followers(subject, moment);
  if (moment != BEFORE_CHECKS || subject->statement != trial.statement ||
      subject->bound->error.kind)
    return;
  trial.database = subject->progress->state->database;
  trial.bound = subject->bound;
  if (subject->statement->verb != VERB__SELECT) {
    describe_write(subject);
    return;
  }
  Dependence all = begin_dependence(without_probing(subject, subject->bound));
  trial.has_fixed_count |= !dependence_of_query(&all, subject->bound->query).rows;
}

ModelAnswer __wrap_model_answer(Arena *arena, const ModelHost *host, const Bound *bound,
                                Exploration *exploration) {
  ModelAnswer answer = __real_model_answer(arena, host, bound, exploration);
  if (bound == trial.bound && !exploration && !trial.spoil)
    note_choices(&answer, 0);
  return answer;
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming)

// ---- Counting ----

typedef struct {
  unsigned spoilt;
  unsigned reported;
} Count;

typedef struct {
  Count all;
  Count by_spoil[SPOIL_COUNT];
  Count by_reason[REASON_COUNT];
} Counts;

static void add_to(Count *count, bool is_reported) {
  count->spoilt++;
  count->reported += is_reported;
}

static void count_trial(Counts *counts, bool is_reported) {
  add_to(&counts->all, is_reported);
  add_to(&counts->by_spoil[trial.spoil], is_reported);
  for (Reason reason = 0; reason < REASON_COUNT; reason++) {
    if (reason ? trial.reasons & REASON_BIT(reason) : !trial.reasons)
      add_to(&counts->by_reason[reason], is_reported);
  }
}

static void print_count(const char *name, Count count) {
  if (count.spoilt)
    printf("%s\t%u\t%u\t%.1f\n", name, count.spoilt, count.reported,
           100.0 * count.reported / count.spoilt);
}

static void print_counts(const Counts *counts) {
  print_count("all", counts->all);
  for (Spoil spoil = 0; spoil < SPOIL_COUNT; spoil++)
    print_count(SPOIL_NAMES[spoil], counts->by_spoil[spoil]);
  for (Reason reason = 0; reason < REASON_COUNT; reason++)
    print_count(reason ? reason_name(reason) : "no-choice", counts->by_reason[reason]);
}

// ---- Running ----

typedef struct {
  SessionOptions options;
  bool takes_writes;
  bool needs_choice;
  bool shows_misses;
  Counts counts;
} Run;

// The set-up is run afresh for each trial, as a spoilt write leaves the model astray.
static bool is_reported(const Run *run, const Case *script, size_t tested, bool *has_succeeded) {
  Session *session = session_open(&run->options);
  trial.database = NULL;
  trial.bound = NULL;
  trial.table_sql = NULL;
  trial.has_run = trial.was_spoilt = false;
  for (size_t i = 0; i < tested; i++) {
    if (script->statements[i]->verb != VERB__SELECT)
      session_replay(session, script->statements[i], &(Check)CHECK__INIT);
  }
  const Outcome *outcome = session_run(session, script->statements[tested], NULL);
  *has_succeeded = outcome->answer.status == STATUS_OK;
  bool is_wrong = outcome->mismatch;
  FOR_EACH(check, outcome->checks, outcome->n_checks) {
    is_wrong |= !trial.spoil && check->verdict == VERDICT_INHERITED;
  }
  trial.database = NULL;
  session_close(session);
  return is_wrong;
}

static void spoil_statement(Run *run, Arena *arena, const Case *script, size_t tested,
                            uint64_t seed) {
  const Statement *statement = script->statements[tested];
  bool has_succeeded = false;
  memset(&trial, 0, sizeof trial);
  trial.statement = statement;
  trial.seed = seed << 8 | tested;
  if (is_reported(run, script, tested, &has_succeeded) || !has_succeeded ||
      (run->needs_choice && !trial.reasons))
    return;
  for (trial.spoil = STRANGE_VALUE; trial.spoil < SPOIL_COUNT; trial.spoil++) {
    bool is_found = is_reported(run, script, tested, &has_succeeded);
    if (trial.was_spoilt)
      count_trial(&run->counts, is_found);
    if (trial.was_spoilt && !is_found && run->shows_misses)
      fprintf(stderr, "%s\t%s\tseed %llu\t%s\n",
              trial.spoil == ERROR ? made_up_error().message : SPOIL_NAMES[trial.spoil],
              reason_name(main_reason(trial.reasons)), (unsigned long long)seed,
              print_statement(arena, statement));
  }
}

static Engine *load(const char *library) {
  const char *error = NULL;
  Engine *engine = engine_kind()->load(library, &error);
  if (!engine)
    errx(2, "%s", error);
  return engine;
}

static bool has_flag(int argc, char **argv, const char *flag) {
  while (argc && strcmp(argv[argc - 1], flag) != 0)
    argc--;
  return argc > 0;
}

static void spoil_case(Run *run, uint64_t seed) {
  enum { CASE_BYTES = 16384 };
  Arena arena = {0};
  const Case *script = generate_case(
      (MutationOptions){&arena, engine_dialect(run->options.engine), seed, CASE_BYTES});
  for (size_t i = 0; i < script->n_statements; i++) {
    Verb verb = script->statements[i]->verb;
    if (script->statements[i]->is_checked &&
        (run->takes_writes ? is_write(verb) : verb == VERB__SELECT))
      spoil_statement(run, &arena, script, i, seed);
  }
  arena_free(&arena);
}

int main(int argc, char **argv) {
  if (argc < 5)
    errx(2, "usage: spoil LIBRARY queries|writes FIRST_SEED CASES [--base] [--choices-only] "
            "[--show-misses]");
  Run run = {{load(argv[1]), .oracles = every_oracle(), .budget = FUZZING_BUDGET},
             strcmp(argv[2], "writes") == 0,
             has_flag(argc, argv, "--choices-only"),
             has_flag(argc, argv, "--show-misses")};
  if (has_flag(argc, argv, "--base"))
    run.options.base = run.options.reference = run.options.engine;
  uint64_t first = strtoull(argv[3], NULL, 10);
  for (uint64_t seed = first; seed < first + strtoull(argv[4], NULL, 10); seed++)
    spoil_case(&run, seed);
  print_counts(&run.counts);
  return 0;
}
