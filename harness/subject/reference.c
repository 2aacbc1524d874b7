// Sends SQL to the second build. subject.h declares these.
#include "harness/subject/hooks.h"
#include "harness/subject/state.h"

bool has_reference(const Subject *subject) {
  return subject->progress->state->reference;
}

static Answer run_on_reference(const Subject *subject, Arena *arena, const char *sql,
                               uint64_t most_steps) {
  RunOptions options = with_parameters(subject, &(RunOptions){.most_steps = most_steps});
  return database_run(subject->progress->state->reference, arena, sql, &options);
}

const Answer *reference_answer(const Subject *subject) {
  Progress *progress = subject->progress;
  if (!progress->on_reference) {
    Answer answer =
        run_on_reference(subject, progress->arena, subject->sql, most_own_steps(subject));
    progress->on_reference = arena_copy(progress->arena, &answer, sizeof answer);
  }
  return progress->on_reference;
}

Answer run_on_reference_aside(const Subject *subject, const char *sql) {
  return would_take_lock(subject, sql) ? HELD_BACK
                                       : run_on_reference(subject, subject->arena, sql, 0);
}

Side ask_reference(const Subject *subject, const char *sql) {
  add_to_repro(subject, (ReproLine){REPRO_SECOND_QUERY, sql ? sql : subject->sql, 0});
  return sql ? (Side){sql, NULL, run_on_reference_aside(subject, sql), .is_right = true}
             : (Side){subject->sql, subject->statement->select, *reference_answer(subject),
                      .is_right = true};
}

// A table may be large, and only the rows that differ are shown.
static Answer without_rows_of(const Subject *subject, Answer answer, const Answer *other) {
  answer.rows = rows_minus(subject->arena, &answer.rows, &other->rows);
  return answer_copy(subject->progress->arena, answer);
}

void note_comparison(const Subject *subject, const Side *on_engine, const Side *on_reference) {
  Arena *arena = subject->progress->arena;
  Comparison comparison = {on_engine->sql, on_engine->answer, on_reference->answer};
  // The statement's own answers last as long as the outcome already.
  if (comparison.sql != subject->sql)
    comparison = (Comparison){arena_format(arena, "%s", comparison.sql),
                              without_rows_of(subject, on_engine->answer, &on_reference->answer),
                              without_rows_of(subject, on_reference->answer, &on_engine->answer)};
  subject->progress->outcome.comparison = arena_copy(arena, &comparison, sizeof comparison);
}

void give_up_reference(const Subject *subject) {
  database_close(subject->progress->state->reference);
  subject->progress->state->reference = NULL;
  subject->progress->outcome.ends_comparing = true;
}
