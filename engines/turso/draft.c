#include "engines/turso/draft.h"

#include "harness/driver/database.h"
#include "harness/script/sqltest_rows.h"
#include "harness/script/sqltest_tokens.h"

#include <ctype.h>
#include <math.h>

Answer draft_run(Arena *arena, Engine *engine, const DraftTest *test) {
  Budget budget = FUZZING_BUDGET;
  budget.survives_crashes = true;
  Database *database = database_open(engine, budget, NULL);
  const RunOptions own = {.is_own = true};
  bool is_set_up = true;
  for (size_t i = 0; is_set_up && i < test->set_up.n_items; i++)
    is_set_up = database_run(database, arena, test->set_up.items[i], &own).status == STATUS_OK;
  Answer answer = is_set_up ? answer_copy(arena, database_run(database, arena, test->sql, &own))
                            : (Answer){STATUS_REFUSED, ""};
  database_close(database);
  return answer;
}

// ---- Expectations ----

// The runners spell small reals differently, and a block loses the blanks around its lines.
static bool prints_plainly(const Value *value) {
  if (value->type == VALUE_REAL)
    return value->real == 0 || fabs(value->real) >= 0.1;
  if (value->type != VALUE_TEXT && value->type != VALUE_BLOB)
    return true;
  for (size_t i = 0; i < value->length; i++) {
    bool is_outermost = i == 0 || i + 1 == value->length;
    if (iscntrl((unsigned char)value->bytes[i]) || (is_outermost && value->bytes[i] == ' '))
      return false;
  }
  return is_valid_utf8(value->bytes, value->length);
}

static const char *printed(Arena *arena, const Rows *rows) {
  Text out = {.arena = arena};
  sqltest_print_rows(&out, rows);
  return text_string(&out);
}

static bool has_one_order(Arena *arena, const Rows *rows) {
  for (size_t i = 1; i < rows->count; i++) {
    if (strcmp(rows_format_row(arena, rows, 0), rows_format_row(arena, rows, i)) != 0)
      return false;
  }
  return true;
}

bool draft_expect(Arena *arena, DraftTest *test, const Answer *right, bool in_order) {
  if (right->status != STATUS_OK) {
    // Names follow a colon, and engines word them differently.
    test->demand = EXPECTS_ERROR;
    test->expected = arena_text(arena, right->message, strcspn(right->message, ":\n"));
    return right->status == STATUS_FAILED || did_not_compile(right->status);
  }
  const char *lines = printed(arena, &right->rows);
  test->expected = sqltest_joined(arena, lines);
  test->demand =
      in_order || has_one_order(arena, &right->rows) ? EXPECTS_LINES : EXPECTS_SET_OF_LINES;
  bool can_hold = test->demand == EXPECTS_LINES || (*lines != '\n' && !strstr(lines, "\n\n"));
  FOR_EACH(value, right->rows.values, right->rows.count * right->rows.width) {
    can_hold &= prints_plainly(value);
  }
  test->demand = can_hold ? test->demand : EXPECTS_SUCCESS;
  return true;
}

bool draft_accepts(Arena *arena, const DraftTest *test, const Answer *answer) {
  if (test->demand == EXPECTS_ERROR)
    return answer->status != STATUS_OK && strcasestr(answer->message, test->expected);
  return answer->status == STATUS_OK &&
         (test->demand == EXPECTS_SUCCESS ||
          sqltest_lines_match(arena, test->demand, test->expected, printed(arena, &answer->rows)));
}

// ---- Text ----

// Unique enough to stand beside other tests in one file.
static const char *name_of(Arena *arena, const DraftTest *test, const char *headline) {
  enum { LONGEST = 50 };
  Text name = {.arena = arena};
  for (const char *at = headline; *at && *at != '.' && name.length < LONGEST;) {
    size_t length = 0;
    for (; isalpha((unsigned char)at[length]); length++)
      text_format(&name, "%c", tolower(at[length]));
    text_add(&name, length ? "-" : "");
    at += length ? length : 1;
  }
  uint64_t hash = hash_bytes(HASH_START, test->sql, strlen(test->sql));
  FOR_EACH(sql, test->set_up.items, test->set_up.n_items) {
    hash = hash_bytes(hash, *sql, strlen(*sql));
  }
  return arena_format(arena, "%s%06x", name.length ? name.bytes : "finding-",
                      (unsigned)(hash >> 40));
}

// A line break in a string must not gain an indent.
static void add_statement(Text *out, const char *sql) {
  text_format(out, "    %s;\n", sqltest_escaped(out->arena, sql));
}

static const char *as_pattern(Arena *arena, const char *text) {
  Text pattern = {.arena = arena};
  for (; *text; text++)
    text_format(&pattern, strchr("\\.+*?()|[]{}^$", *text) ? "\\%c" : "%c", *text);
  return text_string(&pattern);
}

static void add_expectation(Text *out, const DraftTest *test) {
  static const char *const modifiers[] = {[EXPECTS_SUCCESS] = "pattern ",
                                          [EXPECTS_LINES] = "",
                                          [EXPECTS_SET_OF_LINES] = "unordered ",
                                          [EXPECTS_ERROR] = "error "};
  const char *text = test->demand == EXPECTS_SUCCESS ? ".*"
                     : test->demand == EXPECTS_ERROR ? as_pattern(out->arena, test->expected)
                                                     : test->expected;
  text_format(out, "expect %s{\n", modifiers[test->demand]);
  char *rest = *text ? arena_format(out->arena, "%s", sqltest_escaped(out->arena, text)) : NULL;
  for (const char *line; (line = strsep(&rest, "\n"));)
    text_format(out, "%s%s\n", *line ? "    " : "", line);
  text_add(out, "}\n");
}

const char *draft_text(Arena *arena, const DraftTest *test, const TestFacts *facts) {
  const char *name = name_of(arena, test, facts->headline);
  Text out = {.arena = arena};
  text_format(&out, "@database :memory:\n\n# %.*s\n# Found by planfuzz in Turso %s.\n",
              (int)strcspn(facts->headline, "\r\n"), facts->headline, facts->version);
  if (test->set_up.n_items) {
    text_format(&out, "setup %s {\n", name);
    FOR_EACH(sql, test->set_up.items, test->set_up.n_items) {
      add_statement(&out, *sql);
    }
    text_format(&out, "}\n\n@setup %s\n", name);
  }
  text_format(&out, "test %s {\n", name);
  add_statement(&out, test->sql);
  text_add(&out, "}\n");
  add_expectation(&out, test);
  return text_string(&out);
}
