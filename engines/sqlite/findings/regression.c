// A finding as a test in SQLite's own Tcl form, for testfixture. It fails while the bug is there.
#include "engines/sqlite/findings/tcl_text.h"
#include "engines/sqlite/findings/test_files.h"
#include "engines/sqlite/kind.h"
#include "grammar/dialects/sqlite/disk_options.h"
#include "grammar/syntax/lex.h"
#include "grammar/syntax/parse.h"
#include "grammar/syntax/print.h"
#include "grammar/tree/verbs.h"

#include <inttypes.h>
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
    {"FactorOutConst", "factor-constants"},
    {"DistinctOpt", "distinct-opt"},
    {"CoverIdxScan", "cover-idx-scan"},
    {"OrderByIdxJoin", "order-by-idx-join"},
    {"Transitive", "transitive"},
    {"OmitNoopJoin", "omit-noop-join"},
    {"Stat34", "stat4"},
    {"Stat4", "stat4"},
    {"SkipScan", "skip-scan"},
    {"PushDown", "push-down"},
    {"BalancedMerge", "balanced-merge"},
    {"PropagateConst", "propagate-const"},
    {"OnePass", "one-pass"},
    {"OrderBySubq", "order-by-subquery"},
    {"ExistsToJoin", "exists-to-join"},
    {"CountOfView", "count-of-view"},
};

typedef struct {
  Arena *arena;
  Text body;
  unsigned tests;
  // Statements that wait to go into one block.
  Text set_up;
  // Numbers and literals for the next query, as arguments of `answer`.
  Text bindings;
  bool uses_answer;
  bool uses_bindings;
  int connection;
  bool has_other_connections;
  bool has_opened;
  TestFiles files;
} Test;

// ---- The frame ----

static void add_heading(Text *file, const TestFacts *facts) {
  text_add(file, "# ");
  for (const char *at = facts->headline; *at; at++)
    text_add_bytes(file, *at >= ' ' && *at != '\\' ? at : " ", 1);
  text_format(file,
              "\n#\n# Found by planfuzz in SQLite %s.\n\n"
              "set testdir [file dirname $argv0]\n"
              "source $testdir/tester.tcl\n"
              "set testprefix planfuzz\n\n",
              facts->version);
}

static void add_requirements(Text *file, const TestFacts *facts, const char *sql) {
  static const char *const needs[][2] = {{"USING rtree", "rtree"},     {"USING fts5", "fts5"},
                                         {"USING fts3", "fts3"},       {"USING fts4", "fts3"},
                                         {"USING geopoly", "geopoly"}, {"geopoly_", "geopoly"}};
  for (size_t i = 0; i < COUNT_OF(needs); i++) {
    if (strcasestr(sql, needs[i][0]))
      text_format(file, "ifcapable !%s { finish_test; return }\n", needs[i][1]);
  }
  if (words_have(facts->cures.switches, "Stat4") || words_have(facts->cures.switches, "Stat34"))
    text_add(file, "ifcapable !stat4 { finish_test; return }\n");
}

// What each connection needs, with `indent` before each line.
static void add_connection_set_up(Text *file, const TestFacts *facts, const char *sql,
                                  const char *indent) {
  Arena *arena = file->arena;
  if (strcasestr(sql, "generate_series"))
    text_format(file, "%sload_static_extension db series\n", indent);
  FOR_EACH(path, facts->extensions.items, facts->extensions.n_items) {
    const char *name = built_in_name(arena, *path);
    if (name)
      text_format(file, "%sload_static_extension db %s\n", indent, tcl_word(arena, name));
    else
      text_format(file, "%sdb enable_load_extension 1\n%ssqlite3_load_extension db %s\n", indent,
                  indent, tcl_word(arena, *path));
  }
  text_format(file, "%sdb null NULL\n", indent);
}

// The connection that testfixture opens takes no URI, not even in an ATTACH.
static void add_first_connection(Text *file, const Test *test, const TestFacts *facts,
                                 const char *sql) {
  text_add(file, deletion_of_files(&test->files));
  if (test->has_opened || test->files.has_uri) {
    text_add(file, "proc open_db {name} {\n  catch { db close }\n  sqlite3 db $name -uri 1\n");
    add_connection_set_up(file, facts, sql, "  ");
    text_add(file, "}\nopen_db :memory:\n");
  } else {
    add_connection_set_up(file, facts, sql, "");
  }
  text_add(file, "\n");
}

static const char *whole_file(const Test *test, const TestFacts *facts, const char *sql,
                              bool ordered) {
  Text file = {.arena = test->arena};
  add_heading(&file, facts);
  add_requirements(&file, facts, sql);
  add_first_connection(&file, test, facts, sql);
  if (test->uses_bindings)
    text_add(&file, BIND_PROC);
  if (test->uses_answer)
    text_format(&file, ANSWER_PROC, ordered ? "$rows" : "[lsort $rows]");
  text_add(&file, text_string(&test->body));
  if (test->has_other_connections)
    text_add(&file, "foreach idle [info commands idle_*] { $idle close }\n");
  text_add(&file, "\nfinish_test\n");
  return text_string(&file);
}

// ---- Statements ----

// SQL is laid out as in SQLite's tests wherever braces can hold it.
static bool fits_braces(Arena *arena, const char *sql) {
  return *tcl_word(arena, sql) == '{';
}

static const char *block_of(Arena *arena, const char *sql) {
  return fits_braces(arena, sql) ? arena_format(arena, "{\n  %s;\n}", sql) : tcl_word(arena, sql);
}

static void end_set_up(Test *test) {
  if (test->set_up.length)
    text_format(&test->body, "do_execsql_test 1.%u {\n%s}\n", test->tests++, test->set_up.bytes);
  test->set_up = (Text){.arena = test->arena};
}

static void add_line(Test *test, const char *line) {
  end_set_up(test);
  text_format(&test->body, "%s\n", line);
}

static void add_test(Test *test, const char *command, const char *script, const char *result) {
  end_set_up(test);
  text_format(&test->body, "%s 1.%u %s %s\n", command, test->tests++, script, result);
}

static const char *typed_answer(Test *test, const char *sql) {
  test->uses_answer = true;
  test->uses_bindings |= test->bindings.length > 0;
  return arena_format(test->arena, "answer %s%s", tcl_word(test->arena, sql),
                      text_string(&test->bindings));
}

static void bind(Test *test, uint32_t number, const char *literal) {
  text_format(&test->bindings, " %u %s", number, tcl_word(test->arena, literal));
}

static void bind_parameters_of(Test *test, const Statement *statement) {
  test->bindings = (Text){.arena = test->arena};
  FOR_EACH(parameter, statement->parameters, statement->n_parameters) {
    if ((*parameter)->value)
      bind(test, (*parameter)->number, print_expr(test->arena, (*parameter)->value));
  }
}

static bool may_return_rows(const char *sql) {
  Token first = lex_significant_token(sql);
  return starts_with_keyword(sql,
                             (const char *const[]){"SELECT", "WITH", "VALUES", "EXPLAIN", NULL}) ||
         (token_is(&first, "PRAGMA") && !strstr(sql, " = ")) || strcasestr(sql, "journal_mode") ||
         strcasestr(sql, "_limit") || strcasestr(sql, "mmap_size") || strcasestr(sql, "RETURNING");
}

typedef enum { MUST_SUCCEED, MUST_FAIL, MAY_FAIL } Demand;

static void add_judged_statement(Test *test, const char *sql, Demand demand) {
  Arena *arena = test->arena;
  const char *call = test->bindings.length
                         ? typed_answer(test, sql)
                         : arena_format(arena, "catchsql %s", tcl_word(arena, sql));
  add_line(test, arena_format(arena, "set code [lindex [%s] 0]", call));
  if (demand != MAY_FAIL)
    add_test(test, "do_test", "{ expr {$code in {0 SQLITE_OK}} }",
             demand == MUST_SUCCEED ? "1" : "0");
}

// The connection in use is always named db.
static void add_shell_command(Test *test, const Statement *command) {
  Arena *arena = test->arena;
  int number = command->setting;
  test->has_opened = true;
  if (command->verb == VERB__OPEN) {
    const char *name = own_file_name(&test->files, name_to_open(arena, command));
    add_line(test, arena_format(arena, "open_db %s", tcl_word(arena, name)));
  } else if (command->verb == VERB__CLOSE_CONNECTION) {
    add_line(test, arena_format(arena, "catch { idle_%d close }", number));
  } else {
    add_line(test, arena_format(arena,
                                "rename db idle_%d\n"
                                "if {[catch { rename idle_%d db }]} { open_db :memory: }",
                                test->connection, number));
    test->connection = number;
    test->has_other_connections = true;
  }
}

// A set-up that went wrong in silence would let the test pass.
static void add_statement(Test *test, const char *sql, Demand demand) {
  Arena *arena = test->arena;
  const Statement *shell_command = parse_shell_command(arena, sql);
  sql = with_own_file(&test->files, sql);
  if (shell_command)
    add_shell_command(test, shell_command);
  else if (test->bindings.length || demand == MUST_FAIL)
    add_judged_statement(test, sql, demand);
  else if (demand == MAY_FAIL)
    add_line(test, arena_format(arena, "catchsql %s", tcl_word(arena, sql)));
  else if (may_return_rows(sql) || !fits_braces(arena, sql))
    add_line(test, arena_format(arena, "execsql %s", tcl_word(arena, sql)));
  else
    text_format(&test->set_up, "  %s;\n", sql);
}

static void add_set_up(Test *test, const Finding *finding) {
  const Case *script = finding->script;
  for (size_t i = 0; i < script->n_statements; i++) {
    Status status = finding->statuses ? finding->statuses[i] : STATUS_OK;
    bind_parameters_of(test, script->statements[i]);
    if (i + 1 < script->n_statements && !did_not_compile(status) && status != STATUS_OVER_BUDGET)
      add_statement(test, print_statement(test->arena, script->statements[i]),
                    status == STATUS_OK ? MUST_SUCCEED : MUST_FAIL);
  }
}

// Each release of testfixture lacks some of the names, and "all" then has to do.
static const char *switching(Arena *arena, const Engine *engine, uint32_t mask) {
  const char *all = arena_format(arena, "optimization_control db all %d", mask == 0);
  for (size_t i = 0; mask && i < COUNT_OF(SWITCH_NAMES); i++) {
    if (engine_switch_mask(engine, SWITCH_NAMES[i].engine_name) == mask)
      return arena_format(arena, "if {[catch {optimization_control db %s 0}]} { %s }",
                          SWITCH_NAMES[i].fixture_name, all);
  }
  return all;
}

// ---- The check ----

static bool has_one_order(const Mismatch *mismatch, const Rows *rows) {
  for (size_t i = 1; !mismatch->ordered && i < rows->count; i++) {
    if (!rows_same_sequence(&(Rows){rows->width, 1, rows->values},
                            &(Rows){rows->width, 1, (Value *)rows_at(rows, i)}))
      return false;
  }
  return true;
}

// Tcl shows 1 and '1' alike, and newer releases of do_test take numbers that are close for equal.
static bool looks_different(Arena *arena, const char *right, const Answer *wrong) {
  const char *listed = wrong->status == STATUS_OK ? tcl_list_of(arena, &wrong->rows) : "?";
  return listed && strcmp(listed, right) != 0;
}

static void expect_rows(Test *test, const Mismatch *mismatch, const char *sql,
                        const Answer *wrong) {
  Arena *arena = test->arena;
  const Rows *right = &mismatch->right->rows;
  const char *list = tcl_list_of(arena, right);
  if (list && !test->bindings.length && has_one_order(mismatch, right) &&
      looks_different(arena, list, wrong)) {
    add_test(test, "do_execsql_test", block_of(arena, sql), arena_format(arena, "{%s}", list));
    return;
  }
  add_line(test, arena_format(arena, "set first [%s]", typed_answer(test, sql)));
  add_test(test, "do_test", "{ set first }",
           arena_format(arena, "[answer %s]", tcl_word(arena, rows_as_query(arena, right))));
}

static void expect_few_steps(Test *test, const Mismatch *mismatch, const char *sql) {
  uint64_t halfway = (mismatch->first.steps + mismatch->second.steps) / 2;
  add_line(test, arena_format(test->arena, "execsql %s", block_of(test->arena, sql)));
  add_test(test, "do_test",
           arena_format(test->arena, "{ expr {[db status vmstep] < %" PRIu64 "} }", halfway), "1");
}

static void expect_other_message(Test *test, const Mismatch *mismatch, const char *sql) {
  Arena *arena = test->arena;
  const char *word = tcl_word(arena, with_own_file(&test->files, sql));
  add_line(test, arena_format(arena, "set message [lindex [catchsql %s] 1]", word));
  add_line(test, arena_format(arena, "set wrong %s", tcl_word(arena, mismatch->first.message)));
  add_test(test, "do_test", "{ string equal $message $wrong }", "0");
}

// Returns whether that ends the test.
static bool add_query(Test *test, const Finding *finding, const ReproLine *line) {
  const Mismatch *mismatch = &finding->mismatch;
  bool is_first = line->kind == REPRO_FIRST_QUERY;
  const Answer *answer = is_first ? &mismatch->first : &mismatch->second;
  if (is_slowdown(finding)) {
    expect_few_steps(test, mismatch, line->sql);
  } else if (ends_wrongly(finding)) {
    add_statement(test, line->sql, is_error(finding) ? MUST_SUCCEED : MUST_FAIL);
    end_set_up(test);
  } else if (mismatch->right) {
    if (answers_match(test->arena, answer, mismatch->right, mismatch->ordered))
      return false;
    expect_rows(test, mismatch, line->sql, answer);
  } else if (is_error(finding)) {
    expect_other_message(test, mismatch, line->sql);
  } else {
    add_line(test, arena_format(test->arena, "set %s [%s]", is_first ? "first" : "second",
                                typed_answer(test, line->sql)));
    if (!is_first)
      add_test(test, "do_test", "{ set first }", "$second");
    return !is_first;
  }
  return true;
}

static void add_repro_lines(Test *test, const Engine *engine, const Finding *finding) {
  FOR_EACH(line, finding->mismatch.lines, finding->mismatch.n_lines) {
    if (line->kind == REPRO_SQL || line->kind == REPRO_WRITE)
      add_statement(test, line->sql, line->kind == REPRO_SQL ? MUST_SUCCEED : MAY_FAIL);
    else if (line->kind == REPRO_SWITCHES)
      add_line(test, arena_format(test->arena, "%s\ndb cache flush",
                                  switching(test->arena, engine, line->number)));
    else if (line->kind == REPRO_PARAMETER)
      bind(test, line->number, line->sql);
    else if (add_query(test, finding, line))
      return;
  }
}

static Test new_test(Arena *arena) {
  return (Test){arena,
                {.arena = arena},
                .set_up = {.arena = arena},
                .bindings = {.arena = arena},
                .files = {arena}};
}

const char *regression_for_mismatch(Arena *arena, const Engine *engine, const TestFacts *facts,
                                    const Finding *finding) {
  Test test = new_test(arena);
  add_set_up(&test, finding);
  add_repro_lines(&test, engine, finding);
  return whole_file(&test, facts, print_case(arena, finding->script), finding->mismatch.ordered);
}

// How each statement ends is not known, since the engine did not live to say. But one that no
// longer parses, or has lost its table, must not pass for a cure.
const char *regression_for_crash(Arena *arena, const Engine *engine, const TestFacts *facts,
                                 const char *sql) {
  Test test = new_test(arena);
  const Script *script = parse_script(arena, sql, strlen(sql));
  FOR_EACH(statement, script->statements, script->n_statements) {
    if (is_shell_command(statement->tree->verb)) {
      add_shell_command(&test, statement->tree);
      continue;
    }
    const char *text = with_own_file(&test.files, statement->text);
    add_line(&test, arena_format(arena, "set result [catchsql %s]", block_of(arena, text)));
    add_test(&test, "do_test", "{ regexp {^1 .*(syntax error|no such (table|module))} $result }",
             "0");
  }
  return whole_file(&test, facts, sql, false);
}
