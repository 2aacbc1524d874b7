#include "harness/ambiguity/legal_writes.h"

#include "harness/subject/model.h"
#include "harness/subject/state.h"

#include <stdlib.h>

// ---- One prediction ----

static Rows one_integer(Arena *arena, int64_t integer) {
  return (Rows){1, 1,
                arena_copy(arena, &(Value){VALUE_INTEGER, .integer = integer}, sizeof(Value))};
}

static Rows with_open_rowids(const Subject *subject, Rows rows, const Object *table) {
  bool is_named = rowid_place(subject, table) < table->columns.n_items;
  for (size_t i = 0; rowid_name(table) && !is_named && i < rows.count; i++)
    rows.values[(i + 1) * rows.width - 1] = any_number();
  return rows;
}

bool predicted_rows(const Subject *subject, const Prediction *prediction, Aspect aspect,
                    Rows *rows) {
  if (!aspect.table) {
    *rows = aspect.kind == ASPECT_CHANGES ? one_integer(subject->arena, prediction->changes)
                                          : prediction->answer.rows;
    return !prediction->failure && prediction->changes >= 0;
  }
  const Contents *contents = predicted_contents(subject, prediction, aspect.table);
  if (contents && aspect.kind == ASPECT_SEQUENCE)
    *rows = one_integer(subject->arena, contents->sequence);
  else if (contents)
    *rows = shown_rows(subject->arena, aspect.table, contents);
  if (contents && aspect.kind == ASPECT_ROWS && prediction->has_open_rowids)
    *rows = with_open_rowids(subject, *rows, aspect.table);
  return contents;
}

static bool has_status(const Prediction *prediction, bool has_failed) {
  if (has_failed)
    return prediction->failure || prediction->may_fail_otherwise;
  // A value that fails cannot have been stored.
  FOR_EACH(contents, prediction->tables, prediction->n_tables) {
    for (size_t i = 0;
         prediction->answer.possible_errors && i < (*contents)->n_rows * (*contents)->width; i++) {
      if (is_failure((*contents)->rows[i / (*contents)->width].values[i % (*contents)->width]))
        return false;
    }
  }
  return !prediction->failure;
}

static bool admits_observation(const Subject *subject, const Prediction *prediction,
                               const Observation *seen, bool *is_bounded) {
  Rows rows;
  if (!predicted_rows(subject, prediction, seen->aspect, &rows))
    return true;
  LegalRows legal = legal_bag_of(subject->arena, &rows);
  *is_bounded &= prediction->has_open_rowids || are_all_bounded(&legal);
  return admit_rows(subject->arena, &legal, &seen->rows, false) != ROWS_REFUSED;
}

// ---- Bounds ----

bool is_out_of_bounds(const Subject *subject, const Observation *seen) {
  // A failure may take the earlier writes of its transaction with it.
  if (subject_answer(subject)->status != STATUS_OK && began_in_transaction(subject))
    return false;
  const WriteBounds *all = bounds_of_write(subject);
  const Rows *rows = &seen->rows;
  FOR_EACH(bounds, all->tables, all->n_tables) {
    if (seen->aspect.kind != ASPECT_ROWS || !are_contents_of(&bounds->values, seen->aspect.table))
      continue;
    Rows legal = shown_rows(subject->arena, seen->aspect.table, &bounds->values);
    for (size_t at = 0; legal.width == rows->width && at < rows->count * rows->width; at++) {
      if (!admits(legal.values[at % rows->width], rows->values[at]))
        return true;
    }
    return rows->count < bounds->count.least || rows->count > bounds->count.most;
  }
  return false;
}

// ---- All predictions, worked out as they are needed ----

struct LegalWrites {
  Exploration exploration;
  Prediction *predictions;
  size_t n_predictions;
  Reasons reasons;
  // What they have taken, and how many values their tables hold.
  uint64_t steps;
  size_t values;
  // How many it has drawn, once it has turned to a sample.
  unsigned samples;
  bool is_sampled;
  bool is_complete;
  // The sample has been cut short, to bound its time and memory.
  bool is_cut_short;
  bool has_given_up;
};

// An outcome may hang on where one row stands, or on the order of three or four of a few. A sample
// of this size is unlikely to miss it. With more rows there can be only a token one.
enum { FEW_ROWS = 12, MOST_ROWS_IN_FULL_SAMPLE = 100 };

static unsigned count_shuffles(const Prediction *usual) {
  enum { TOKEN = 60, LEAST = 600, FOR_EACH_ROW = 15 };
  size_t rows = usual->most_ordered;
  if (rows > FEW_ROWS && (!usual->depends_on_order || rows > MOST_ROWS_IN_FULL_SAMPLE))
    return TOKEN;
  return FOR_EACH_ROW * rows > LEAST ? FOR_EACH_ROW * (unsigned)rows : LEAST;
}

// First come the orders that an index on one column would give. It is 0 after the last.
static unsigned next_sample(const Prediction *usual, unsigned drawn) {
  unsigned by_column = 2 * (unsigned)usual->widest_ordered;
  if (drawn < by_column)
    return ORDER_BY_COLUMN + drawn;
  return drawn - by_column < count_shuffles(usual) ? 1 + drawn - by_column : 0;
}

static void plan_next(const Subject *subject, LegalWrites *all, uint64_t steps_of_last) {
  enum { MOST_PATHS = 720, MOST_EFFORT = 50000000, MOST_VALUES = 2000000 };
  Exploration *exploration = &all->exploration;
  bool is_spent = all->steps > MOST_EFFORT || all->values > MOST_VALUES;
  if (!all->is_sampled) {
    double paths = paths_like(&exploration->path);
    all->is_complete = !path_advance(&exploration->path);
    all->is_sampled =
        !all->is_complete && (paths > MOST_PATHS || all->n_predictions > MOST_PATHS || is_spent ||
                              paths * (double)steps_of_last > (double)effort_for_choices(subject));
  }
  if (!all->is_sampled)
    return;
  // Each order is tried with each way of making the other choices.
  exploration->other_choices = exploration->has_other_choices && all->samples
                                   ? (exploration->other_choices + 1) % WAYS_TO_TAKE
                                   : TAKE_FIRST;
  if (exploration->other_choices == TAKE_FIRST)
    exploration->sample = next_sample(prediction_of_statement(subject), all->samples++);
  all->is_cut_short = exploration->sample && all->samples > 2 && is_spent;
  all->is_complete = !exploration->sample || all->is_cut_short;
}

static bool extend(const Subject *subject, LegalWrites *all) {
  if (all->is_complete || all->has_given_up)
    return false;
  Prediction prediction = predict_again(subject, &all->exploration);
  all->reasons |= prediction.answer.reasons;
  all->has_given_up = prediction.answer.end;
  if (all->has_given_up)
    return false;
  prediction.is_one_sided = all->exploration.sample && all->exploration.has_other_choices &&
                            all->exploration.other_choices != TAKE_ANY;
  PUSH(all->exploration.arena, all, predictions, prediction);
  all->steps += prediction.answer.steps;
  FOR_EACH(contents, prediction.tables, prediction.n_tables) {
    all->values += (*contents)->n_rows * (*contents)->width;
  }
  plan_next(subject, all, prediction.answer.steps);
  return true;
}

static LegalWrites *legal_writes(const Subject *subject) {
  Progress *progress = subject->progress;
  if (!progress->legal_writes) {
    progress->legal_writes = NEW(progress->arena, LegalWrites);
    progress->legal_writes->exploration = (Exploration){progress->arena, .tries_ties = true};
  }
  return progress->legal_writes;
}

// ---- What a sample has in common ----

// What the predictions so far, of those that end as the statement did, say of one observation.
typedef struct {
  size_t first_count;
  bool has_counts;
  bool counts_vary;
  bool has_own_count;
  // Some prediction has admitted all of it.
  bool is_met;
  // For each of its values: some prediction has that in the same column.
  bool *is_seen;
} Tally;

static int by_value(const void *a, const void *b) {
  return value_compare_exactly(a, b);
}

static Value *sorted_column(Arena *arena, const Rows *rows, size_t column) {
  Value *values = NEW_ARRAY(arena, Value, rows->count + 1);
  for (size_t i = 0; i < rows->count; i++)
    values[i] = rows_at(rows, i)[column];
  qsort(values, rows->count, sizeof *values, by_value);
  return values;
}

// Open values are sorted last.
static bool column_admits(const Value *values, size_t count, Value value) {
  for (size_t i = count; i && is_open(values[i - 1]); i--) {
    if (admits(values[i - 1], value))
      return true;
  }
  return bsearch(&value, values, count, sizeof *values, by_value);
}

static void note_values(Arena *arena, const Rows *rows, const Observation *seen, Tally *tally) {
  for (size_t column = 0; rows->count && column < rows->width && column < seen->rows.width;
       column++) {
    const Value *values = sorted_column(arena, rows, column);
    for (size_t at = column; at < seen->rows.count * seen->rows.width; at += seen->rows.width)
      tally->is_seen[at] |= column_admits(values, rows->count, seen->rows.values[at]);
  }
}

// A row may survive in some order that a sample has missed, so its values are never strange.
static Tally new_tally(const Subject *subject, const Observation *seen) {
  static const Prediction no_change = {.changes = -1};
  Tally tally = {.is_seen = NEW_ARRAY(subject->arena, bool, seen->rows.count * seen->rows.width)};
  Rows before;
  if (seen->aspect.kind == ASPECT_ROWS &&
      predicted_rows(subject, &no_change, seen->aspect, &before))
    note_values(subject->arena, &before, seen, &tally);
  return tally;
}

static void add_to_tally(const Subject *subject, const Prediction *prediction,
                         const Observation *seen, Tally *tally) {
  Rows rows;
  if (!predicted_rows(subject, prediction, seen->aspect, &rows))
    rows = seen->rows;
  tally->counts_vary |= tally->has_counts && rows.count != tally->first_count;
  tally->first_count = rows.count;
  tally->has_counts = true;
  tally->has_own_count |= rows.count == seen->rows.count;
  note_values(subject->arena, &rows, seen, tally);
}

static bool is_within(const Observation *seen, const Tally *tally) {
  size_t at = seen->rows.count * seen->rows.width;
  while (at && tally->is_seen[at - 1])
    at--;
  return !at && (tally->has_own_count || tally->counts_vary);
}

// If some value has come up in only a few orders, others may not have come up at all.
static bool knows_all_values(const Subject *subject, const LegalWrites *all, Aspect aspect,
                             size_t column) {
  enum { ORDERS = 3 };
  size_t often = all->exploration.has_other_choices ? ORDERS * WAYS_TO_TAKE : ORDERS;
  Rows pool = {1};
  FOR_EACH(prediction, all->predictions, all->n_predictions) {
    Rows rows;
    if (!predicted_rows(subject, prediction, aspect, &rows) || column >= rows.width)
      continue;
    const Value *values = sorted_column(subject->arena, &rows, column);
    for (size_t i = 0; i < rows.count; i++) {
      if (is_open(values[i]) || (i && !by_value(&values[i - 1], &values[i])))
        continue;
      pool.values = arena_grow(subject->arena, pool.values, pool.count, sizeof(Value));
      pool.values[pool.count++] = values[i];
    }
  }
  const Value *values = sorted_column(subject->arena, &pool, 0);
  for (size_t first = 0, end = 0; first < pool.count; first = end) {
    while (end < pool.count && !by_value(&values[first], &values[end]))
      end++;
    if (end - first < often)
      return false;
  }
  return true;
}

static bool is_surely_outside(const Subject *subject, const LegalWrites *all,
                              const Observation *seen, const Tally *tally) {
  // A count may take many choices that all go one way, which a sample seldom has.
  if (seen->aspect.kind == ASPECT_CHANGES || seen->aspect.kind == ASPECT_SEQUENCE)
    return false;
  // Among many rows, few samples give one row both the order and the choices that a value needs.
  if (all->exploration.has_other_choices &&
      prediction_of_statement(subject)->most_ordered > FEW_ROWS)
    return false;
  // A number of rows that the sample has missed brings values that it has missed, such as rowids.
  if (tally->counts_vary && !tally->has_own_count)
    return false;
  bool *is_strange = NEW_ARRAY(subject->arena, bool, seen->rows.width);
  for (size_t at = 0; at < seen->rows.count * seen->rows.width; at++)
    is_strange[at % seen->rows.width] |= !tally->is_seen[at];
  for (size_t column = 0; column < seen->rows.width; column++) {
    if (is_strange[column] && knows_all_values(subject, all, seen->aspect, column))
      return true;
  }
  return !tally->has_own_count && !all->exploration.has_other_choices;
}

// ---- The search ----

typedef struct {
  const Subject *subject;
  const WriteOutcome *outcome;
  LegalWrites *all;
  Tally *tallies;
  // Of those that end as the statement did: how many, how many of them drew every choice, and
  // whether any two differ.
  size_t n_alike;
  size_t n_drawn_alike;
  const Prediction *first_alike;
  bool vary;
} Search;

static bool predict_the_same(const Search *search, const Prediction *a, const Prediction *b) {
  FOR_EACH(seen, search->outcome->seen, search->outcome->n_seen) {
    Rows of_a, of_b;
    if (predicted_rows(search->subject, a, seen->aspect, &of_a) &&
        predicted_rows(search->subject, b, seen->aspect, &of_b) &&
        !rows_same_bag(search->subject->arena, &of_a, &of_b))
      return false;
  }
  return true;
}

// Returns whether it admits the whole outcome.
static bool consider(Search *search, const Prediction *prediction, bool *is_bounded) {
  const WriteOutcome *outcome = search->outcome;
  if (!has_status(prediction, outcome->has_failed))
    return false;
  bool admits_all = *is_bounded = true;
  for (size_t i = 0; i < outcome->n_seen; i++) {
    bool is_met = admits_observation(search->subject, prediction, &outcome->seen[i], is_bounded);
    search->tallies[i].is_met |= is_met;
    admits_all &= is_met;
  }
  for (size_t i = 0; !admits_all && search->all->is_sampled && i < outcome->n_seen; i++)
    add_to_tally(search->subject, prediction, &outcome->seen[i], &search->tallies[i]);
  search->n_drawn_alike += !prediction->is_one_sided;
  if (!search->n_alike++)
    search->first_alike = arena_copy(search->subject->arena, prediction, sizeof *prediction);
  search->vary = search->vary || !predict_the_same(search, search->first_alike, prediction);
  return admits_all;
}

// More orders could then only confirm that the outcome is of the kind that orders give.
static bool is_typical(const Search *search) {
  for (size_t i = 0; i < search->outcome->n_seen; i++) {
    if (!is_within(&search->outcome->seen[i], &search->tallies[i]))
      return false;
  }
  return search->vary && search->all->is_sampled;
}

// NULL if each is met by itself.
static const Observation *never_met(const Search *search) {
  bool needs_proof =
      search->all->is_sampled && (search->vary || search->all->exploration.has_other_choices);
  for (size_t i = 0; i < search->outcome->n_seen; i++) {
    const Observation *seen = &search->outcome->seen[i];
    if (!search->tallies[i].is_met &&
        (!needs_proof ||
         is_surely_outside(search->subject, search->all, seen, &search->tallies[i])))
      return seen;
  }
  return NULL;
}

static const Observation *first_unmet(const Search *search) {
  const Observation *seen = search->outcome->seen;
  bool is_bounded = true;
  while (admits_observation(search->subject, search->first_alike, seen, &is_bounded))
    seen++;
  return seen;
}

static WriteAssessment conclude(const Search *search) {
  enum { FEWEST_ALIKE = 30 };
  const LegalWrites *all = search->all;
  const Prediction *usual = prediction_of_statement(search->subject);
  WriteAssessment result = {ROWS_UNDECIDED, all->reasons};
  bool is_too_thin =
      all->is_cut_short
          ? usual->depends_on_order || search->vary || all->exploration.has_other_choices
          : usual->depends_on_order && usual->most_ordered > MOST_ROWS_IN_FULL_SAMPLE &&
                (usual->failure || search->vary);
  bool has_few_alike = search->n_drawn_alike < FEWEST_ALIKE &&
                       search->n_alike < all->n_predictions &&
                       (search->n_alike || all->exploration.has_other_choices);
  if (all->has_given_up || (all->is_sampled && (is_too_thin || has_few_alike)))
    return result;
  result.wrong = search->n_alike ? never_met(search) : NULL;
  if (search->n_alike && !result.wrong && all->is_sampled)
    return (WriteAssessment){ROWS_ADMITTED, all->reasons};
  if (search->n_alike && !result.wrong)
    result.wrong = first_unmet(search);
  result.admission = ROWS_REFUSED;
  result.example = search->first_alike;
  return result;
}

WriteAssessment model_admits_write(const Subject *subject, const WriteOutcome *outcome) {
  const Prediction *usual = prediction_of_statement(subject);
  if (!usual || (usual->answer.end && usual->answer.end != MODEL_MEETS_ERROR))
    return (WriteAssessment){ROWS_UNDECIDED};
  LegalWrites *all = legal_writes(subject);
  Search search = {subject, outcome, all, NEW_ARRAY(subject->arena, Tally, outcome->n_seen)};
  for (size_t i = 0; i < outcome->n_seen; i++)
    search.tallies[i] = new_tally(subject, &outcome->seen[i]);
  for (size_t i = 0; i < all->n_predictions || extend(subject, all); i++) {
    bool is_bounded = false;
    if (consider(&search, &all->predictions[i], &is_bounded))
      return (WriteAssessment){ROWS_ADMITTED, all->reasons, is_bounded,
                               all->predictions[i].answer.is_borrowed};
    if (is_typical(&search))
      return (WriteAssessment){ROWS_ADMITTED, all->reasons};
  }
  return conclude(&search);
}
