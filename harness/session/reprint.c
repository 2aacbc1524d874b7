#include "harness/session/reprint.h"

#include "grammar/syntax/print.h"

#include <string.h>

static Answer program_of(const Subject *subject, const char *sql) {
  return run_aside(subject, arena_format(subject->arena, "EXPLAIN %s", sql));
}

// A debug build's ninth column comments on the text.
static bool is_same_program(const Answer *a, const Answer *b) {
  enum { ADDRESS_TO_P5 = 7 };
  for (size_t i = 0; a->rows.count == b->rows.count && i < a->rows.count; i++) {
    if (!rows_same_sequence(&(Rows){ADDRESS_TO_P5, 1, (Value *)rows_at(&a->rows, i)},
                            &(Rows){ADDRESS_TO_P5, 1, (Value *)rows_at(&b->rows, i)}))
      return false;
  }
  return a->status == b->status && a->rows.count == b->rows.count;
}

bool reprint_is_faithful(const Subject *subject) {
  const char *reprint = print_statement(subject->arena, subject->statement);
  if (strcmp(reprint, subject->sql) == 0)
    return true;
  Answer written_program = program_of(subject, subject->sql);
  Answer reprinted_program = program_of(subject, reprint);
  if (is_same_program(&written_program, &reprinted_program))
    return true;
  // A write cannot be tried twice, so nothing else can vouch for it.
  if (subject->statement->verb != VERB__SELECT || query_has_side_effects(subject))
    return false;
  const Answer *written = subject_answer(subject);
  Answer reprinted = run_aside(subject, reprint);
  return answers_match(subject->arena, written, &reprinted, true);
}
