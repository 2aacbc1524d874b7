#include "engines/postgres/kind.h"

#include "engines/postgres/postgres.h"

#include <inttypes.h>
#include <stdlib.h>

// No script can open a file.
static const char *no_path(Arena *arena, const char *name) {
  return "";
}

// SET itself fails for a setting that is not known.
static const char *no_unknown_setting(Arena *arena, Session *session,
                                      const ScriptStatement *source) {
  return NULL;
}

static const char *value_as_text(Arena *arena, Session *session, const Value *value, char type) {
  if (value->type == VALUE_NULL)
    return NULL;
  double number = value->type == VALUE_TEXT   ? strtod(value->bytes, NULL)
                  : value->type == VALUE_REAL ? value->real
                                              : (double)value->integer;
  if (type == 'R')
    return arena_format(arena, "%.3f", number);
  if (value->type == VALUE_INTEGER)
    return arena_format(arena, "%" PRId64, value->integer);
  if (value->type == VALUE_TEXT && type == 'T')
    return value->bytes;
  return arena_format(arena, type == 'T' ? "%.15g" : "%.0f", number);
}

static Note explain_error(Arena *arena, const ScriptStatement *source, const Answer *answer) {
  bool has_place = answer->status == STATUS_SYNTAX_ERROR && source->unreadable;
  return (Note){has_place ? source->stop : source->start, answer->message};
}

static const char *without_advice(Arena *arena, const char *message) {
  return message;
}

static bool is_missing_name(const char *message) {
  return strstr(message, " does not exist");
}

static const char *no_program(Arena *arena, const TestFacts *facts, const Finding *finding) {
  return NULL;
}

EngineKind postgres_kind(void) {
  return (EngineKind){
      .name = "PostgreSQL",
      .id = "postgres",
      .dialect = DIALECT_ID__POSTGRES,
      .is_prebuilt = true,
      .load = postgres_load,
      .recipe = "postgres",
      .script = "recipes/postgres/engine.sh",
      .source = &POSTGRES_SOURCE_RULES,
      .scripts = &POSTGRES_SCRIPT_RULES,
      .path_of_name = no_path,
      .unknown_setting = no_unknown_setting,
      .value_as_text = value_as_text,
      .explain_error = explain_error,
      .with_advice = without_advice,
      .is_missing_name = is_missing_name,
      .repro_script = postgres_repro_script,
      .repro_program = no_program,
      .regression_for_mismatch = postgres_regression_for_mismatch,
      .regression_for_crash = postgres_regression_for_crash,
      .regression_file = "regression.sql",
      .assertions_flag = "--enable-cassert",
  };
}
