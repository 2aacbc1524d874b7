#include "cli/findings/regression.h"

#include "grammar/syntax/parse.h"
#include "grammar/syntax/print.h"

#include <string.h>

// Goes through the C interface, since `db eval` shows 1 and '1' alike and cannot bind ?1.
static const char ANSWER_PROC[] =
    "# The result code, then the rows as types and values.\n"
    "proc answer {sql args} {\n"
    "  set stmt [sqlite3_prepare_v2 db $sql -1 tail]\n"
    "  foreach {i literal} $args { bind_literal $stmt $i $literal }\n"
    "  set rows {}\n"
    "  while {[sqlite3_step $stmt] eq \"SQLITE_ROW\"} {\n"
    "    set row {}\n"
    "    for {set i 0} {$i < [sqlite3_column_count $stmt]} {incr i} {\n"
    "      set type [sqlite3_column_type $stmt $i]\n"
    "      set as [string map {INTEGER int64 FLOAT double TEXT blob BLOB blob NULL text} $type]\n"
    "      lappend row $type [sqlite3_column_$as $stmt $i]\n"
    "    }\n"
    "    lappend rows $row\n"
    "  }\n"
    "  list [sqlite3_finalize $stmt] %s\n"
    "}\n\n";

static const char BIND_PROC[] =
    "proc bind_literal {stmt i literal} {\n"
    "  lassign [db eval \"SELECT typeof($literal), $literal\"] type value\n"
    "  switch $type {\n"
    "    integer { sqlite3_bind_int64 $stmt $i $value }\n"
    "    real { sqlite3_bind_double $stmt $i $value }\n"
    "    text { sqlite3_bind_text $stmt $i [encoding convertto utf-8 $value] -1 }\n"
    "    blob { sqlite3_bind_blob $stmt $i $value [string length $value] }\n"
    "  }\n"
    "}\n\n";

// testfixture knows only some of the switches, by names of its own.
static const struct {
  const char *engine_name;
  const char *fixture_name;
} SWITCH_NAMES[] = {
    {"QueryFlattener", "query-flattener"},
    {"GroupByOrder", "groupby-order"},
    {"DistinctOpt", "distinct-opt"},
    {"CoverIdxScan", "cover-idx-scan"},
    {"OrderByIdxJoin", "order-by-idx-join"},
    {"Transitive", "transitive"},
    {"OmitNoopJoin", "omit-noop-join"},
    {"Stat4", "stat4"},
    {"SkipScan", "skip-scan"},
    {"PushDown", "push-down"},
    {"PropagateConst", "propagate-const"},
};

const char *tcl_word(Arena *arena, const char *text) {
  bool is_ascii = true;
  bool fits_braces = true;
  Text quoted = {.arena = arena};
  for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
    bool is_plain = *at >= ' ' && *at < 0x7f;
    is_ascii &= *at < 0x80;
    fits_braces &= is_plain && !strchr("{}\\", *at);
    if (is_plain && !strchr("{}\\\"$[]", *at))
      text_add_bytes(&quoted, at, 1);
    else
      text_format(&quoted, "\\%03o", *at);
  }
  if (fits_braces)
    return arena_format(arena, "{%s}", text);
  return arena_format(arena, is_ascii ? "\"%s\"" : "[encoding convertfrom utf-8 \"%s\"]",
                      text_string(&quoted));
}

static void add_preamble(Text *test, const char *about, const char *sql) {
  text_add(test, "# Found by planfuzz: ");
  for (const char *at = about; *at; at++)
    text_add_bytes(test, *at >= ' ' && *at != '\\' ? at : " ", 1);
  text_add(test, "\n\nset testdir [file dirname $argv0]\n"
                 "source $testdir/tester.tcl\n"
                 "set testprefix planfuzz\n\n");
  const char *modules[] = {"rtree", "fts5"};
  for (size_t i = 0; i < COUNT_OF(modules); i++)
    if (strstr(sql, arena_format(test->arena, "USING %s", modules[i])))
      text_format(test, "ifcapable !%s { finish_test; return }\n\n", modules[i]);
}

// A statement of a case may be meant to fail.
static void add_statement(Text *test, const char *sql) {
  text_format(test, "catchsql %s\n", tcl_word(test->arena, sql));
}

static const char *fixture_switch(const Engine *engine, uint32_t mask) {
  for (const EngineSwitch *known = engine_switches(engine); known->name; known++)
    for (size_t i = 0; known->mask == mask && i < COUNT_OF(SWITCH_NAMES); i++)
      if (strcmp(known->name, SWITCH_NAMES[i].engine_name) == 0)
        return SWITCH_NAMES[i].fixture_name;
  return "all";
}

static void add_steps(Text *test, const Engine *engine, const Mismatch *mismatch) {
  Text parameters = {.arena = test->arena};
  for (const Step *step = mismatch->steps; step < mismatch->steps + mismatch->n_steps; step++) {
    switch (step->kind) {
    case STEP_SQL:
    case STEP_WRITE: add_statement(test, step->sql); break;
    case STEP_SWITCHES:
      text_format(test, "optimization_control db %s %d\ndb cache flush\n",
                  step->mask ? fixture_switch(engine, step->mask) : "all", step->mask == 0);
      break;
    case STEP_PARAMETER:
      text_format(&parameters, " %u %s", step->mask, tcl_word(test->arena, step->sql));
      break;
    case STEP_FIRST_QUERY:
    case STEP_SECOND_QUERY:
      text_format(test, "set %s [answer %s%s]\n",
                  step->kind == STEP_FIRST_QUERY ? "first" : "second",
                  tcl_word(test->arena, step->sql), text_string(&parameters));
      parameters = (Text){.arena = test->arena};
      break;
    }
  }
}

static const Step *find_step(const Mismatch *mismatch, StepKind kind) {
  for (size_t i = 0; i < mismatch->n_steps; i++)
    if (mismatch->steps[i].kind == kind)
      return &mismatch->steps[i];
  return NULL;
}

static void add_error_test(Text *test, const Mismatch *mismatch) {
  const Step *query = find_step(mismatch, STEP_FIRST_QUERY);
  for (const Step *step = mismatch->steps; step < query; step++)
    if (step->kind == STEP_SQL || step->kind == STEP_WRITE)
      add_statement(test, step->sql);
  const char *message = mismatch->first.message ? mismatch->first.message : "";
  text_format(test, "set message [lindex [catchsql %s] 1]\n", tcl_word(test->arena, query->sql));
  text_format(test, "\ndo_test 1.0 { string equal $message %s } 0\n",
              tcl_word(test->arena, message));
}

// The other build is not at hand, so its answer is written out as a query.
static void add_reference_test(Text *test, const Mismatch *mismatch) {
  const Rows *rows = &mismatch->second.rows;
  Text values = {.arena = test->arena};
  for (size_t i = 0; i < rows->count; i++)
    text_format(&values, "%s(%s)", i ? ", " : "VALUES ", rows_format_row(test->arena, rows, i));
  text_format(test, "set second [answer %s]\n",
              tcl_word(test->arena, rows->count ? text_string(&values) : "SELECT 1 WHERE 0"));
}

const char *regression_for_mismatch(Arena *arena, const Engine *engine, const Finding *finding) {
  const Mismatch *mismatch = &finding->mismatch;
  Text test = {.arena = arena};
  add_preamble(&test, mismatch->rule, print_case(arena, finding->script));
  if (find_step(mismatch, STEP_PARAMETER))
    text_add(&test, BIND_PROC);
  if (!is_error(finding))
    text_format(&test, ANSWER_PROC, mismatch->ordered ? "$rows" : "[lsort $rows]");
  for (size_t i = 0; i + 1 < finding->script->n_statements; i++)
    add_statement(&test, print_statement(arena, finding->script->statements[i]));
  if (is_error(finding)) {
    add_error_test(&test, mismatch);
  } else {
    add_steps(&test, engine, mismatch);
    if (compares_engines(finding))
      add_reference_test(&test, mismatch);
    text_add(&test, "\ndo_test 1.0 { set first } $second\n");
  }
  text_add(&test, "\nfinish_test\n");
  return text_string(&test);
}

const char *regression_for_crash(Arena *arena, const char *title, const char *sql) {
  Text test = {.arena = arena};
  add_preamble(&test, title, sql);
  text_add(&test, "do_test 1.0 {\n");
  const Script *script = parse_script(arena, sql, strlen(sql));
  for (size_t i = 0; i < script->n_statements; i++) {
    text_add(&test, "  ");
    add_statement(&test, script->statements[i].text);
  }
  text_add(&test, "  execsql {SELECT 'survived'}\n} survived\n\nfinish_test\n");
  return text_string(&test);
}
