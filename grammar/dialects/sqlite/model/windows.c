// Window functions: windowfunctions.html.
#include "grammar/dialects/sqlite/dialect_parts.h"
#include "grammar/dialects/sqlite/model/model_parts.h"

#include <math.h>

// One partition, in the window's order.
typedef struct {
  Model *model;
  const Expr *call;
  Records rows;
  SortKeys keys;
  // For each row, the number of its group of peers, from 0.
  int64_t *group_of;
  Contexts members;
  // Its rows are certain, and so is their order but for ties.
  bool is_certain;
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

static bool may_be_rounded_in_sum(Model *model, Value number) {
  double real = as_real(model, number);
  return fabs(real) >= 0x1p43 || real * 0x1p10 != floor(real * 0x1p10);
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
  if (may_be_rounded_in_sum(model, key) || may_be_rounded_in_sum(model, offset))
    leave_open(model, REASON_INEXACT_SUM);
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
  return evaluate_open(partition->model, partition->call->args[index],
                       partition->rows.items[row].context);
}

// An argument that the page requires to be an integer of at least `least`.
static int64_t count_at(const Partition *partition, size_t index, size_t row, int64_t least) {
  Value count = settled(partition->model, argument_at(partition, index, row));
  if (count.type == VALUE_INTEGER && count.integer >= least)
    return count.integer;
  leave_open(partition->model, REASON_UNDOCUMENTED);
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
    leave_open(partition->model, REASON_UNDOCUMENTED);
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
             ? evaluate_open(partition->model, call->args[0], frame.items[number - 1])
             : NULL_VALUE;
}

// SQLite takes the rows that leave such a frame away from its sum again.
static Aggregation aggregation_of(const Partition *partition, Contexts frame) {
  bool slides = frame_of(partition->call)->start != FRAME__BOUND__UNBOUNDED_PRECEDING;
  return (Aggregation){partition->call, frame,
                       slides && is_sum(partition->call) ? partition->members : (Contexts){0}};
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
  default: break;
  }
  Aggregation aggregation = aggregation_of(partition, frame_at(partition, row));
  return aggregate_over(partition->model, &aggregation);
}

// ---- Where the order, or the rows themselves, are open ----

static Value any_argument(const Partition *partition, Contexts rows, Value otherwise) {
  Model *model = partition->model;
  Candidates all = candidates_of(model->arena, otherwise);
  FOR_EACH(row, rows.items, rows.n_items) {
    add_candidates(model->arena, &all, evaluate_open(model, partition->call->args[0], *row));
  }
  return one_of(all);
}

static Value any_row_number(const Partition *partition, size_t row) {
  int64_t group = partition->group_of[row];
  bool has_peers = partition->is_certain && partition->call->fn == FN__row_number;
  return number_between(partition->model->arena,
                        integer_value(has_peers ? rows_before_group(partition, group) + 1 : 1),
                        integer_value(has_peers ? rows_before_group(partition, group + 1)
                                                : (int64_t)partition->rows.n_items));
}

static Value any_value_at(const Partition *partition, size_t row) {
  const Expr *call = partition->call;
  Arena *arena = partition->model->arena;
  bool knows_frame = partition->is_certain && frame_of(call)->unit != FRAME__UNIT__ROWS;
  switch (call->fn) {
  case FN__row_number:
  case FN__rank:
  case FN__dense_rank:
  case FN__ntile: return any_row_number(partition, row);
  case FN__percent_rank:
  case FN__cume_dist: return number_between(arena, real_value(0), real_value(1));
  case FN__lag:
  case FN__lead:
    return any_argument(partition, partition->members,
                        call->n_args > 2 ? argument_at(partition, 2, row) : NULL_VALUE);
  default: break;
  }
  Contexts frame = knows_frame ? frame_at(partition, row) : partition->members;
  if (function_has(call->fn, FN_PICKS_FROM_FRAME))
    return any_argument(partition, frame, NULL_VALUE);
  Aggregation aggregation = aggregation_of(partition, frame);
  aggregation.has_no_order = true;
  aggregation.are_all_optional = !knows_frame;
  return aggregate_over(partition->model, &aggregation);
}

// ---- Partitions ----

typedef struct {
  const Partition *partition;
  size_t row;
  bool is_open;
} PartitionRow;

static Value compute_value(Model *model, const void *subject, const Context *context) {
  const PartitionRow *place = subject;
  return (place->is_open ? any_value_at : value_at)(place->partition, place->row);
}

// Such a frame is not known, but holds only rows of its partition.
static bool has_rounded_frame(const Partition *partition) {
  const Expr *call = partition->call;
  const Frame *frame = frame_of(call);
  bool heeds_frame =
      function_of(call->fn)->family != FAMILY_WINDOW || function_has(call->fn, FN_PICKS_FROM_FRAME);
  if (!heeds_frame || frame->unit != FRAME__UNIT__RANGE || !partition->keys.n_items ||
      (!frame->start_offset && !frame->end_offset))
    return false;
  FOR_EACH(row, partition->rows.items, partition->rows.n_items) {
    if (is_number(row->keys[0]) && may_be_rounded_in_sum(partition->model, row->keys[0])) {
      note_reason(partition->model, REASON_INEXACT_SUM);
      return true;
    }
  }
  return false;
}

// Returns whether the order that it leaves them in stands for every order that matters.
static bool sort_partition(Partition *partition) {
  enum { MOST_ORDERS = 720 };
  Model *model = partition->model;
  partition->is_certain &= close_all_keys(model, partition->rows, partition->keys) &&
                           are_all_certain(partition->rows) && !has_rounded_frame(partition);
  if (!partition->is_certain)
    return false;
  Records rows = partition->rows = sorted(model, partition->rows, partition->keys);
  for (size_t row = 1; row < rows.n_items; row++)
    partition->group_of[row] = partition->group_of[row - 1] +
                               (order_by_keys(model, partition->keys, rows.items[row - 1].keys,
                                              rows.items[row].keys) != 0);
  if (!depends_on_row_order(partition->call) ||
      (size_t)partition->group_of[rows.n_items - 1] + 1 == rows.n_items)
    return true;
  note_reason(model, REASON_UNORDERED_WINDOW);
  if (!tries_ties(model) || count_orders(model, rows, partition->keys) > MOST_ORDERS)
    return !model->exploration;
  partition->rows = in_some_order(model, rows, partition->keys, 0, REASON_UNORDERED_WINDOW);
  return true;
}

static void compute_partition(Model *model, const Expr *call, size_t index, Contexts members,
                              bool is_certain) {
  const Window *window = call->call->over;
  Partition partition = {model,
                         call,
                         records_by_terms(model, members, window->order_by, window->n_order_by),
                         keys_of_terms(model, window->order_by, window->n_order_by),
                         NEW_ARRAY(model->arena, int64_t, members.n_items),
                         members,
                         is_certain};
  bool is_open = !sort_partition(&partition);
  for (size_t row = 0; row < members.n_items; row++)
    partition.rows.items[row].context->window_values[index] =
        outcome_of(model, compute_value, &(PartitionRow){&partition, row, is_open}, NULL);
}

void compute_windows(Model *model, const Scope *scope, Contexts contexts) {
  for (size_t i = 0; scope->n_windows && i < contexts.n_items; i++)
    contexts.items[i]->window_values = NEW_ARRAY(model->arena, Value, scope->n_windows);
  for (size_t index = 0; index < scope->n_windows; index++) {
    const Expr *call = &scope->windows[index]->expr;
    const Window *window = call->call->over;
    // SQLite may look at a frame's offsets before it has any row.
    note_possible_error(model, errors_of_window(call));
    for (size_t i = 0; takes_any_row(model) && i < contexts.n_items; i++)
      evaluate_all_open(model, call->args, call->n_args, contexts.items[i]);
    // It may also add a row that is in no frame, and take it out again.
    if (takes_any_row(model) && contexts.n_items && window->frame && yields_json(call))
      note_possible_error(model, errors_of_expr(call));
    Contexts unplaced = {0};
    Groups partitions =
        grouped_by(model, contexts, window->partition_by, window->n_partition_by, &unplaced);
    partitions = unplaced.n_items ? (Groups){&contexts, 1} : partitions;
    for (size_t i = 0; i < partitions.n_items; i++)
      compute_partition(model, call, index, partitions.items[i], !unplaced.n_items);
  }
}
