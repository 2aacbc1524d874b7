// The order in which a prediction takes rows and triggers, where SQL leaves that open.
#include "grammar/dialects/sqlite/model/writes/writer.h"

static unsigned sample_of(const Model *model) {
  return model->exploration ? model->exploration->sample : 0;
}

size_t *some_order(Model *model, size_t count) {
  Writer *writer = model->writer;
  unsigned sample = sample_of(model);
  size_t *order = NEW_ARRAY(model->arena, size_t, count);
  writer->has_chosen_order |= count > 1;
  if (count > writer->prediction.most_ordered)
    writer->prediction.most_ordered = count;
  for (size_t i = 0; i < count; i++) {
    size_t other =
        sample == 1 || !model->exploration ? i : i - make_choice(model, REASON_WRITE_ORDER, i + 1);
    order[i] = order[other];
    order[other] = sample == 1 ? count - 1 - i : i;
  }
  // Each gets one turn at being the first, since that one may be all that a failure leaves. In the
  // other turns, no two lists are tied to the same choice.
  bool has_set_first = sample > 1 && sample < count + 2;
  for (size_t i = 1; has_set_first && i < count; i++) {
    if (order[i] == sample % count) {
      order[i] = order[0];
      order[0] = sample % count;
    }
  }
  return order;
}

size_t *some_order_of_rows(Model *model, const Contents *list) {
  Writer *writer = model->writer;
  unsigned sample = sample_of(model);
  size_t *order = some_order(model, list->n_rows);
  if (list->n_rows > 1 && list->width > writer->prediction.widest_ordered)
    writer->prediction.widest_ordered = list->width;
  if (sample < ORDER_BY_COLUMN || !list->width)
    return order;
  size_t column = (sample - ORDER_BY_COLUMN) / 2 % list->width;
  int direction = (sample - ORDER_BY_COLUMN) % 2 ? -1 : 1;
  for (size_t i = 1; i < list->n_rows; i++) {
    spend(model, i / 16);
    size_t next = order[i];
    const Value *key = &list->rows[next].values[column];
    size_t at = i;
    for (; at; at--) {
      const Value *earlier = &list->rows[order[at - 1]].values[column];
      if (direction * value_compare(earlier, key, COLLATION__BINARY) <= 0)
        break;
      order[at] = order[at - 1];
    }
    order[at] = next;
  }
  return order;
}
