#include "harness/session/reprint.h"

#include "grammar/syntax/print.h"
#include "harness/driver/driver.h"

#include <string.h>

bool reprint_is_faithful(const Subject *subject) {
  const char *reprint = print_statement(subject->arena, subject->statement);
  if (strcmp(reprint, subject->sql) == 0)
    return true;
  const Engine *engine = subject->options->engine;
  if (engine_can(engine, CAN_COMPARE_PROGRAMS) &&
      engine->driver->compile_alike(subject, subject->sql, reprint))
    return true;
  // A write cannot be tried twice, so nothing else can vouch for it.
  if (subject->statement->verb != VERB__SELECT || query_has_side_effects(subject))
    return false;
  const Answer *written = subject_answer(subject);
  Answer reprinted = run_aside(subject, reprint);
  return answers_match(subject->arena, written, &reprinted, true);
}
