#include "grammar/model/answers.h"

Reason reason_of_model(const ModelAnswer *answer) {
  static const Reason ends[] = {[MODEL_MEETS_ERROR] = REASON_ERROR,
                                [MODEL_OVER_BUDGET] = REASON_BUDGET,
                                [MODEL_DOES_NOT_COVER] = REASON_NOT_MODELLED,
                                [MODEL_CANNOT_BOUND] = REASON_NOT_MODELLED};
  return answer->end ? ends[answer->end] : main_reason(answer->reasons);
}

static Value *copy_of_values(Arena *arena, const Value *values, size_t count) {
  Value *copies = NEW_ARRAY(arena, Value, count);
  for (size_t i = 0; i < count; i++)
    copies[i] = copy_of_value(arena, values[i]);
  return copies;
}

static const Contents *copy_of_contents(Arena *arena, const Contents *contents) {
  Contents *copy = arena_copy(arena, contents, sizeof *contents);
  copy->schema = arena_format(arena, "%s", contents->schema);
  copy->name = arena_format(arena, "%s", contents->name);
  copy->rows = arena_copy(arena, contents->rows, contents->n_rows * sizeof(StoredRow));
  for (size_t i = 0; i < copy->n_rows; i++) {
    if (!copy->rows[i].is_stored)
      copy->rows[i].values = copy_of_values(arena, copy->rows[i].values, copy->width);
  }
  return copy;
}

Prediction copy_of_prediction(Arena *arena, const Prediction *prediction) {
  Prediction copy = *prediction;
  Rows *returned = &copy.answer.rows;
  returned->values = copy_of_values(arena, returned->values, returned->count * returned->width);
  copy.answer.borrowed_calls = NULL;
  copy.answer.n_borrowed_calls = 0;
  copy.tables = NEW_ARRAY(arena, const Contents *, copy.n_tables);
  for (size_t i = 0; i < copy.n_tables; i++)
    copy.tables[i] = copy_of_contents(arena, prediction->tables[i]);
  return copy;
}
