#include "engines/turso/regression.h"

#include "engines/turso/draft.h"
#include "grammar/syntax/lex.h"
#include "grammar/syntax/print.h"
#include "grammar/tree/nodes.h"
#include "harness/driver/driver.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

// A statement of a finding, with its parameters written out.
typedef struct {
  const char *sql;
  // It may be the one that shows the bug, and a query is not needed by what follows it.
  bool may_show_bug;
  bool is_query;
} Step;

typedef struct {
  Arena *arena;
  Engine *engine;
  Engine *judge;
  const TestFacts *facts;
  bool in_order;
  Step *steps;
  size_t n_steps;
} Search;

// ---- The finding's statements ----

static const char *with_literals(Arena *arena, const Mismatch *mismatch, const ReproLine *line) {
  Text out = {.arena = arena};
  for (Token token = lex_token(line->sql); token.kind != TOKEN_END;
       token = lex_token(token.text + token.length)) {
    const char *literal = NULL;
    for (const ReproLine *at = mismatch->lines; *token.text == '?' && at < line; at++) {
      if (at->kind == REPRO_PARAMETER && at->number == strtoull(token.text + 1, NULL, 10))
        literal = at->sql;
    }
    if (literal)
      text_format(&out, "(%s)", literal);
    else
      text_add_bytes(&out, token.text, token.length);
  }
  return text_string(&out);
}

static const char *without_parameters(Arena *arena, const Statement *statement) {
  Statement *plain = tree_clone(arena, statement);
  inline_parameters(plain);
  return print_statement(arena, plain);
}

static void add_steps(Search *search, const Finding *finding) {
  Arena *arena = search->arena;
  const Case *script = finding->script;
  const Statement *tested = script->statements[script->n_statements - 1];
  for (size_t i = 0; i + 1 < script->n_statements; i++) {
    if (!finding->statuses || finding->statuses[i] == STATUS_OK)
      PUSH(arena, search, steps, ((Step){without_parameters(arena, script->statements[i])}));
  }
  FOR_EACH(line, finding->mismatch.lines, finding->mismatch.n_lines) {
    bool is_query = is_query_line(line);
    if (!is_query && line->kind != REPRO_SQL && line->kind != REPRO_WRITE)
      continue;
    const char *sql = strcmp(line->sql, print_statement(arena, tested)) == 0
                          ? without_parameters(arena, tested)
                          : with_literals(arena, &finding->mismatch, line);
    PUSH(arena, search, steps, ((Step){sql, line->kind != REPRO_SQL, is_query}));
  }
}

// ---- Ways to show what a query gives ----

// Printed rows hide a value's type, a real's last digits, and how often a row comes.
typedef enum { SHOW_VALUES, SHOW_BYTES, SHOW_EXACT_REALS, WAYS_TO_SHOW } WayToShow;

// As an integer times powers of two, since an engine may misread a literal.
static void add_exact_real(Text *out, double real) {
  int exponent = 0;
  double whole = ldexp(frexp(real, &exponent), DBL_MANT_DIG);
  text_format(out, "%.0f * pow(2, -%d) * pow(2, %d)", whole, DBL_MANT_DIG - 1, exponent - 1);
}

static void add_column(Text *out, WayToShow way, const Rows *right, size_t column) {
  text_format(out, "%stypeof(c%zu), ", column ? ", " : "", column);
  if (way != SHOW_EXACT_REALS) {
    text_format(out, way == SHOW_VALUES ? "c%zu" : "hex(c%zu)", column);
    return;
  }
  text_format(out, "c%zu IN (", column);
  for (size_t row = 0, count = 0; row < right->count; row++) {
    const Value *value = &rows_at(right, row)[column];
    if (value->type == VALUE_REAL && isfinite(value->real)) {
      text_add(out, count++ ? ", " : "");
      add_exact_real(out, value->real);
    }
  }
  text_add(out, ")");
}

static const char *numbered_list(Arena *arena, const char *prefix, size_t first, size_t count) {
  Text list = {.arena = arena};
  for (size_t i = 0; i < count; i++)
    text_format(&list, "%s%s%zu", i ? ", " : "", prefix, first + i);
  return text_string(&list);
}

static Strings with_string(Arena *arena, Strings list, const char *last) {
  Strings longer = {0};
  FOR_EACH(item, list.items, list.n_items) {
    PUSH(arena, &longer, items, *item);
  }
  PUSH(arena, &longer, items, last);
  return longer;
}

// A subquery may get another plan than the query alone, and one whose rows are stored seldom does.
static DraftTest shown_in_full(Arena *arena, DraftTest test, const Rows *right, WayToShow way,
                               bool is_stored) {
  const char *answer =
      arena_format(arena, "answer(%s)", numbered_list(arena, "c", 0, right->width));
  Text sql = {.arena = arena};
  if (is_stored) {
    test.set_up = with_string(arena, test.set_up, arena_format(arena, "CREATE TABLE %s", answer));
    PUSH(arena, &test.set_up, items, arena_format(arena, "INSERT INTO answer %s", test.sql));
  } else {
    text_format(&sql, "WITH %s AS (%s) ", answer, test.sql);
  }
  text_add(&sql, "SELECT ");
  for (size_t i = 0; i < right->width; i++)
    add_column(&sql, way, right, i);
  text_add(&sql, " FROM answer");
  if (right->count > 1)
    text_format(&sql, " ORDER BY %s", numbered_list(arena, "", 1, 2 * right->width));
  test.sql = text_string(&sql);
  return test;
}

// ---- The search for a test that the engine fails ----

// Fills in what it expects. Any error will do where the engine gives none.
static bool engine_fails(const Search *search, DraftTest *test, bool in_order) {
  Arena *arena = search->arena;
  Answer right = draft_run(arena, search->judge, test);
  if (!draft_expect(arena, test, &right, in_order))
    return false;
  Answer answer = draft_run(arena, search->engine, test);
  if (test->demand == EXPECTS_ERROR && answer.status == STATUS_OK)
    test->expected = "";
  bool both_fail_legally = test->demand == EXPECTS_ERROR && answer.status == STATUS_FAILED;
  return answer.status != STATUS_REFUSED && !both_fail_legally &&
         !draft_accepts(arena, test, &answer);
}

static const char *try_in_full(const Search *search, DraftTest plain, const Rows *right) {
  for (int is_stored = 0; is_stored < 2; is_stored++) {
    for (WayToShow way = 0; way < WAYS_TO_SHOW; way++) {
      DraftTest test = shown_in_full(search->arena, plain, right, way, is_stored);
      if (engine_fails(search, &test, true) && test.demand != EXPECTS_ERROR)
        return draft_text(search->arena, &test, search->facts);
    }
  }
  return NULL;
}

static const char *find_test(const Search *search, bool in_full) {
  DraftTest test = {0};
  FOR_EACH(step, search->steps, search->n_steps) {
    test.sql = step->sql;
    if (!in_full && step->may_show_bug && engine_fails(search, &test, search->in_order))
      return draft_text(search->arena, &test, search->facts);
    Answer right = draft_run(search->arena, search->judge, &test);
    const char *text = in_full && step->is_query && right.rows.width
                           ? try_in_full(search, test, &right.rows)
                           : NULL;
    if (text)
      return text;
    if (!step->is_query && right.status == STATUS_OK)
      PUSH(search->arena, &test.set_up, items, step->sql);
  }
  return NULL;
}

static const char *test_of(const Search *search) {
  const char *plain = find_test(search, false);
  return plain ? plain : find_test(search, true);
}

const char *sqltest_for_mismatch(Arena *arena, const Engine *engine, const TestFacts *facts,
                                 const Finding *finding) {
  Search search = {arena, (Engine *)engine, engine->facts.judge, facts, finding->mismatch.ordered};
  add_steps(&search, finding);
  return test_of(&search);
}

const char *sqltest_for_crash(Arena *arena, const Engine *engine, const TestFacts *facts,
                              const char *sql) {
  Search search = {arena, (Engine *)engine, engine->facts.judge, facts};
  const Script *script = parse_script(arena, sql, strlen(sql));
  for (size_t i = 0; i < script->n_statements; i++)
    PUSH(arena, &search, steps,
         ((Step){script->statements[i].text, .may_show_bug = i + 1 == script->n_statements}));
  return find_test(&search, false);
}
