// A statement compiles where grammar/dialects/sqlite/validity/validity.h says that it must, and not
// where it must not.
#include "engines/sqlite/followers/damage.h"
#include "engines/sqlite/followers/pragmas.h"
#include "engines/sqlite/model/checks.h"
#include "grammar/dialects/sqlite/validity/validity.h"
#include "grammar/syntax/print.h"

#include <string.h>

// The parser may have read past what the engine objects to.
static bool is_rejected_as_printed(const Subject *subject) {
  const char *printed = print_statement(subject->arena, subject->statement);
  return strcmp(printed, subject->sql) == 0 ||
         run_aside(subject, arena_format(subject->arena, "EXPLAIN %s", printed)).status ==
             STATUS_REJECTED;
}

static bool is_wrongly_rejected(const Subject *subject) {
  const Answer *answer = subject_answer(subject);
  if (answer->status != STATUS_REJECTED || answer->is_unsupported || !catalog_is_sound(subject))
    return false;
  const Compilation compilation = {subject->arena, subject->catalog, subject->dialect,
                                   pragma_is_on(subject, PRAGMA_ID__foreign_keys),
                                   damage_of(subject)->pragmas.has_redefined_like};
  return must_compile(&compilation, subject->statement, subject->bound) &&
         is_rejected_as_printed(subject);
}

static bool is_wrongly_accepted(const Subject *subject) {
  return subject_answer(subject)->status == STATUS_OK &&
         writes_read_only_view(subject->catalog, subject->statement, subject->bound) &&
         catalog_is_sound(subject);
}

bool is_compiled_wrongly(const Subject *subject, Site site) {
  return is_wrongly_rejected(subject) || is_wrongly_accepted(subject);
}

void report_compilation(const Subject *subject, Site site) {
  Side first = ask_first(subject, NULL);
  if (first.answer.status == STATUS_OK)
    record_mismatch(subject, &first,
                    &(Side){.answer = {STATUS_REJECTED, "no trigger takes the write to the view"},
                            .is_right = true},
                    "A view can be written only through an INSTEAD OF trigger.");
  else
    record_mismatch(subject, &first, &(Side){.answer.message = "", .is_right = true},
                    "A statement whose names resolve, and that breaks no rule, compiles.");
}
