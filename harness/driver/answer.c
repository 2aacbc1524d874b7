#include "harness/driver/answer.h"

#include <string.h>

bool did_not_compile(Status status) {
  return status == STATUS_SYNTAX_ERROR || status == STATUS_REJECTED;
}

bool answers_match(Arena *arena, const Answer *a, const Answer *b, bool in_order) {
  if (a->status != b->status || strcmp(a->message, b->message) != 0)
    return false;
  return in_order ? rows_same_sequence(&a->rows, &b->rows)
                  : rows_same_bag(arena, &a->rows, &b->rows);
}

Answer answer_copy(Arena *arena, Answer answer) {
  answer.message = arena_text(arena, answer.message, strlen(answer.message));
  answer.rows = rows_copy(arena, answer.rows);
  answer.legacy_string = NULL;
  return answer;
}
