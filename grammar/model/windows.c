// Window functions: windowfunctions.html.
#include "grammar/model/model_parts.h"

#include <math.h>

// One partition, in the window's order.
typedef struct {
  Model *model;
  const Expr *call;
  Records rows;
  SortKeys keys;
  // For each row, the number of its group of peers, from 0.
  int64_t *group_of;
} Partition;

// ---- Frames ----

static const Frame *frame_of(const Expr *call) {
  static const Frame usual = {.unit = FRAME__UNIT__RANGE,
                              .start = FRAME__BOUND__UNBOUNDED_PRECEDING,
                              .end = FRAME__BOUND__CURRENT_ROW};
  return call->call->over->frame ? call->call->over->frame : &usual;
}

static int sign_of(__int128 difference) {
  return (difference > 0) - (difference < 0);
}

// The key of the current row moved by the offset. A key that is no number has only its peers.
static Value moved_key(const Partition *partition, size_t current, Frame__Bound bound,
                       Value offset) {
  Model *model = partition->model;
  Value key = partition->rows.items[current].keys[0];
  if (!is_number(key))
    return key;
  offset = with_numeric_affinity(model, offset);
  // Which side the offset is added to matters only if the sum is rounded.
  const double parts[] = {as_real(model, key), as_real(model, offset)};
  for (size_t i = 0; i < COUNT_OF(parts); i++) {
    if (fabs(parts[i]) >= 0x1p43 || parts[i] * 0x1p10 != floor(parts[i] * 0x1p10))
      allow(model, REASON_INEXACT_SUM);
  }
  bool goes_down = (bound == FRAME__BOUND__PRECEDING) != partition->keys.items[0].descending;
  return arithmetic(model, goes_down ? OP__SUBTRACT : OP__ADD, key, offset);
}

// Whether `row` is before the boundary (-1), at it (0) or after it (1).
static int side_of(const Partition *partition, size_t row, size_t current, Frame__Bound bound,
                   const Expr *offset) {
  Model *model = partition->model;
  Frame__Unit unit = frame_of(partition->call)->unit;
  if (bound == FRAME__BOUND__UNBOUNDED_PRECEDING || bound == FRAME__BOUND__UNBOUNDED_FOLLOWING)
    return 0;
  Value distance = bound == FRAME__BOUND__CURRENT_ROW
                       ? integer_value(0)
                       : evaluate(model, offset, partition->rows.items[current].context);
  if (unit == FRAME__UNIT__RANGE && bound != FRAME__BOUND__CURRENT_ROW) {
    Value key = moved_key(partition, current, bound, distance);
    return order_by_keys(model, partition->keys, partition->rows.items[row].keys, &key);
  }
  __int128 ahead = unit == FRAME__UNIT__ROWS
                       ? (int64_t)row - (int64_t)current
                       : partition->group_of[row] - partition->group_of[current];
  __int128 wanted = as_exact_integer(model, distance);
  return sign_of(bound == FRAME__BOUND__PRECEDING ? ahead + wanted : ahead - wanted);
}

static bool is_excluded(const Partition *partition, size_t row, size_t current) {
  bool is_peer = partition->group_of[row] == partition->group_of[current];
  switch (frame_of(partition->call)->exclude) {
  case FRAME__EXCLUDE__EXCLUDE_CURRENT_ROW: return row == current;
  case FRAME__EXCLUDE__EXCLUDE_GROUP: return is_peer;
  case FRAME__EXCLUDE__EXCLUDE_TIES: return is_peer && row != current;
  default: return false;
  }
}

static Contexts frame_at(const Partition *partition, size_t current) {
  const Frame *frame = frame_of(partition->call);
  Contexts rows = {0};
  spend(partition->model, partition->rows.n_items);
  for (size_t row = 0; row < partition->rows.n_items; row++) {
    if (side_of(partition, row, current, frame->start, frame->start_offset) >= 0 &&
        side_of(partition, row, current, frame->end, frame->end_offset) <= 0 &&
        !is_excluded(partition, row, current))
      PUSH(partition->model->arena, &rows, items, partition->rows.items[row].context);
  }
  return rows;
}

// ---- Built-in window functions ----

static Value argument_at(const Partition *partition, size_t index, size_t row) {
  return evaluate(partition->model, partition->call->args[index],
                  partition->rows.items[row].context);
}

// An argument that the page requires to be an integer of at least `least`.
static int64_t count_at(const Partition *partition, size_t index, size_t row, int64_t least) {
  Value count = argument_at(partition, index, row);
  if (count.type == VALUE_INTEGER && count.integer >= least)
    return count.integer;
  allow(partition->model, REASON_UNDOCUMENTED);
  return least;
}

static int64_t rows_before_group(const Partition *partition, int64_t group) {
  size_t row = 0;
  while (row < partition->rows.n_items && partition->group_of[row] < group)
    row++;
  spend(partition->model, row);
  return (int64_t)row;
}

// The larger tiles come first.
static Value tile_of(const Partition *partition, size_t row) {
  int64_t total = (int64_t)partition->rows.n_items;
  int64_t tiles = count_at(partition, 0, row, 1);
  if (tiles != count_at(partition, 0, 0, 1))
    allow(partition->model, REASON_UNDOCUMENTED);
  int64_t tile = 0;
  for (int64_t end = 0; end <= (int64_t)row; tile++)
    end += total / tiles + (tile < total % tiles);
  return integer_value(tile);
}

static Value neighbour(const Partition *partition, size_t row) {
  const Expr *call = partition->call;
  __int128 distance = call->n_args > 1 ? count_at(partition, 1, row, 0) : 1;
  __int128 other = call->fn == FN__lag ? (__int128)row - distance : (__int128)row + distance;
  if (other >= 0 && other < (__int128)partition->rows.n_items)
    return argument_at(partition, 0, (size_t)other);
  return call->n_args > 2 ? argument_at(partition, 2, row) : NULL_VALUE;
}

static Value picked_from_frame(const Partition *partition, size_t row) {
  const Expr *call = partition->call;
  Contexts frame = frame_at(partition, row);
  size_t number = call->fn == FN__first_value  ? 1
                  : call->fn == FN__last_value ? frame.n_items
                                               : (size_t)count_at(partition, 1, row, 1);
  return number && number <= frame.n_items
             ? evaluate(partition->model, call->args[0], frame.items[number - 1])
             : NULL_VALUE;
}

static Value value_at(const Partition *partition, size_t row) {
  int64_t group = partition->group_of[row];
  double total = (double)partition->rows.n_items;
  switch (partition->call->fn) {
  case FN__row_number: return integer_value((int64_t)row + 1);
  case FN__rank: return integer_value(rows_before_group(partition, group) + 1);
  case FN__dense_rank: return integer_value(group + 1);
  case FN__percent_rank:
    return real_value(total > 1 ? (double)rows_before_group(partition, group) / (total - 1) : 0);
  case FN__cume_dist: return real_value((double)rows_before_group(partition, group + 1) / total);
  case FN__ntile: return tile_of(partition, row);
  case FN__lag:
  case FN__lead: return neighbour(partition, row);
  case FN__first_value:
  case FN__last_value:
  case FN__nth_value: return picked_from_frame(partition, row);
  default: return aggregate_over(partition->model, partition->call, frame_at(partition, row));
  }
}

// ---- Partitions ----

static void compute_partition(Model *model, const Expr *call, size_t index, Contexts members) {
  const Window *window = call->call->over;
  Partition partition = {model, call,
                         .keys = keys_of_terms(model, window->order_by, window->n_order_by),
                         .group_of = NEW_ARRAY(model->arena, int64_t, members.n_items)};
  partition.rows =
      sorted(model, records_by_terms(model, members, window->order_by, window->n_order_by),
             partition.keys);
  const Record *rows = partition.rows.items;
  for (size_t row = 1; row < members.n_items; row++)
    partition.group_of[row] =
        partition.group_of[row - 1] +
        (order_by_keys(model, partition.keys, rows[row - 1].keys, rows[row].keys) != 0);
  if (depends_on_row_order(call) &&
      (size_t)partition.group_of[members.n_items - 1] + 1 < members.n_items)
    allow(model, REASON_UNORDERED_WINDOW);
  if (is_sum(call))
    note_sliding_sum(model, call, members);
  for (size_t row = 0; row < members.n_items; row++)
    rows[row].context->window_values[index] = value_at(&partition, row);
}

void compute_windows(Model *model, const Scope *scope, Contexts contexts) {
  for (size_t i = 0; scope->n_windows && i < contexts.n_items; i++)
    contexts.items[i]->window_values = NEW_ARRAY(model->arena, Value, scope->n_windows);
  for (size_t index = 0; index < scope->n_windows; index++) {
    const Expr *call = &scope->windows[index]->expr;
    const Window *window = call->call->over;
    Groups partitions = grouped_by(model, contexts, window->partition_by, window->n_partition_by);
    for (size_t i = 0; i < partitions.n_items; i++)
      compute_partition(model, call, index, partitions.items[i]);
  }
}
