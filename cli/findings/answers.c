#include "cli/findings/answers.h"

#include "cli/system/json_file.h"
#include "grammar/base/text.h"

#include <inttypes.h>

static const struct {
  const char *name;
  const char *caption;
} ROLES[ROLE_COUNT] = {
    [ROLE_FIRST] = {"first", "gave"},
    [ROLE_SECOND] = {"second", "but also"},
    [ROLE_WRONG] = {"wrong", "gave"},
    [ROLE_RIGHT] = {"right", "should give"},
    [ROLE_OTHER_ENGINE] = {"other-engine", "the other engine gives"},
};

// ---- From a finding ----

typedef struct {
  const Answer *answer;
  const char *query;
  const char *plan;
} Side;

static Side side_of(const Mismatch *mismatch, ReproLineKind kind) {
  bool is_first = kind == REPRO_FIRST_QUERY;
  const char *plan = is_first ? mismatch->first_plan : mismatch->second_plan;
  Side side = {is_first ? &mismatch->first : &mismatch->second, "", plan ? plan : ""};
  FOR_EACH(line, mismatch->lines, mismatch->n_lines) {
    side.query = line->kind == kind ? line->sql : side.query;
  }
  return side;
}

static const char *outcome_of(Arena *arena, const Finding *finding, const Answer *answer) {
  if (is_slowdown(finding))
    return arena_format(arena, "%s after %" PRIu64 " steps",
                        answer->status == STATUS_OK ? "its answer" : "no answer", answer->steps);
  if (answer->status == STATUS_OVER_BUDGET)
    return "no end";
  if (answer->status != STATUS_OK)
    return arena_format(arena, "the error \"%s\"", answer->message);
  if (answer->rows.count)
    return "";
  return is_error(finding) || ends_wrongly(finding) ? "no error" : "no rows";
}

static void add_rows(Arena *arena, ShownAnswer *shown, Rows rows) {
  enum { MOST_ROWS = 12 };
  for (size_t i = 0; i < rows.count && shown->rows.n_items < MOST_ROWS; i++)
    PUSH(arena, &shown->rows, items, rows_format_row(arena, &rows, i));
}

static ShownAnswer shown_answer(Arena *arena, const Finding *finding, AnswerRole role, Side side,
                                const Answer *other) {
  ShownAnswer shown = {role, side.query, side.plan, outcome_of(arena, finding, side.answer)};
  if (*shown.outcome)
    return shown;
  const Rows *rows = &side.answer->rows;
  Rows only_here = rows_minus(arena, rows, &other->rows);
  shown.row_count = rows->count;
  shown.rows_only_here = only_here.count;
  add_rows(arena, &shown, only_here);
  add_rows(arena, &shown, only_here.count ? rows_minus(arena, rows, &only_here) : *rows);
  return shown;
}

// NULL if it is not known.
static const Answer *right_answer(const Finding *finding) {
  static const Answer success = {.status = STATUS_OK, .message = ""};
  const Mismatch *mismatch = &finding->mismatch;
  if (mismatch->first.status == STATUS_UNEXPECTED)
    return &success;
  if (mismatch->right)
    return mismatch->right;
  // A check with one query states what that should give.
  bool is_stated = fault_phrase(finding) || !*side_of(mismatch, REPRO_SECOND_QUERY).query;
  return is_stated ? &mismatch->second : NULL;
}

ShownAnswers answers_of_finding(Arena *arena, const Finding *finding) {
  const Mismatch *mismatch = &finding->mismatch;
  Side first = side_of(mismatch, REPRO_FIRST_QUERY), second = side_of(mismatch, REPRO_SECOND_QUERY);
  const Answer *right = compares_engines(finding) ? NULL : right_answer(finding);
  if (right && answers_match(arena, right, first.answer, mismatch->ordered)) {
    second = first;
    first = side_of(mismatch, REPRO_SECOND_QUERY);
  } else if (right && !answers_match(arena, right, second.answer, mismatch->ordered)) {
    second = (Side){right, "", ""};
  }
  AnswerRole other = compares_engines(finding) ? ROLE_OTHER_ENGINE : ROLE_SECOND;
  ShownAnswer both[] = {
      shown_answer(arena, finding, right ? ROLE_WRONG : ROLE_FIRST, first, second.answer),
      shown_answer(arena, finding, right ? ROLE_RIGHT : other, second, first.answer)};
  return (ShownAnswers){arena_copy(arena, both, sizeof both), COUNT_OF(both)};
}

// ---- JSON ----

json_t *answers_json(ShownAnswers answers) {
  json_t *array = answers.n_items ? json_array() : NULL;
  FOR_EACH(answer, answers.items, answers.n_items) {
    json_t *rows = json_array();
    FOR_EACH(row, answer->rows.items, answer->rows.n_items) {
      json_array_append_new(rows, json_text(*row));
    }
    json_array_append_new(array,
                          json_pack("{ss so so so so sI sI}", "role", ROLES[answer->role].name,
                                    "query", json_text(answer->query), "plan",
                                    json_text(answer->plan), "outcome", json_text(answer->outcome),
                                    "rows", rows, "row_count", (json_int_t)answer->row_count,
                                    "rows_only_here", (json_int_t)answer->rows_only_here));
  }
  return array;
}

static ShownAnswer answer_of_json(Arena *arena, const json_t *object) {
  ShownAnswer answer = {.query = member_copy(arena, object, "query"),
                        .plan = member_copy(arena, object, "plan"),
                        .outcome = member_copy(arena, object, "outcome"),
                        .row_count = (size_t)member_count(object, "row_count"),
                        .rows_only_here = (size_t)member_count(object, "rows_only_here")};
  for (AnswerRole role = 0; role < ROLE_COUNT; role++)
    answer.role = strcmp(ROLES[role].name, member_text(object, "role")) ? answer.role : role;
  const json_t *rows = json_object_get(object, "rows");
  for (size_t i = 0; json_is_string(json_array_get(rows, i)); i++)
    PUSH(arena, &answer.rows, items,
         arena_format(arena, "%s", json_string_value(json_array_get(rows, i))));
  return answer;
}

ShownAnswers answers_of_json(Arena *arena, const json_t *array) {
  ShownAnswers answers = {0};
  for (size_t i = 0; i < json_array_size(array); i++)
    PUSH(arena, &answers, items, answer_of_json(arena, json_array_get(array, i)));
  return answers;
}

// ---- Words ----

const char *answer_caption(const ShownAnswer *answer) {
  return ROLES[answer->role].caption;
}

const char *answer_in_brief(Arena *arena, const ShownAnswer *answer) {
  enum { MOST_ROWS = 3 };
  Text text = {.arena = arena};
  text_add(&text, answer->outcome);
  if (answer->row_count > MOST_ROWS)
    text_format(&text, "%zu rows: ", answer->row_count);
  for (size_t i = 0; i < answer->rows.n_items && i < MOST_ROWS; i++)
    text_format(&text, "%s(%s)", i ? " " : "", answer->rows.items[i]);
  text_add(&text, answer->row_count > MOST_ROWS ? " ..." : "");
  return text_string(&text);
}
