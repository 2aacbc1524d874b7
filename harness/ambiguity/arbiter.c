#include "harness/ambiguity/arbiter.h"

#include "harness/ambiguity/arbiter_parts.h"
#include "harness/ambiguity/legal_writes.h"
#include "harness/ambiguity/write_reach.h"
#include "harness/subject/model.h"
#include "harness/subject/state.h"

const Bound *bind_side(const Subject *subject, const Side *side) {
  if (!side->select || side->select == subject->statement->select)
    return subject->bound;
  return bind_select(subject->arena, subject->catalog, subject->dialect, side->select);
}

// The others say only that the model does not know the one answer. The engine still has to keep to
// it.
static bool has_real_choice(Reasons reasons) {
  return reasons & ~(REASON_BIT(REASON_UNDOCUMENTED) | REASON_BIT(REASON_MALFORMED_TEXT) |
                     REASON_BIT(REASON_ERROR));
}

static Ruling ruled_legal(Reason reason, bool is_checked, bool is_borrowed) {
  return is_checked && !is_borrowed ? (Ruling){VERDICT_AGREE, reason}
                                    : ruled_open(is_checked ? REASON_BORROWED : reason);
}

// ---- Two answers ----

// A second query may have choices of its own, as where it repeats a subquery.
static Assessment assess_second(const Subject *subject, const Bound *bound, const Side *first,
                                const Side *second, bool in_order) {
  Assessment by_first = model_admits(subject, bound, &second->answer.rows, in_order);
  if (by_first.admission != ROWS_REFUSED || !second->select || second->select == first->select)
    return by_first;
  const Bound *own = bind_side(subject, second);
  if (own->error.kind || own->unknown_table)
    return by_first;
  Assessment by_own = model_admits(subject, own, &second->answer.rows, in_order);
  return by_own.reasons || by_own.admission == ROWS_UNDECIDED ? by_own : by_first;
}

// Which of two equal values is kept, and the order of ties, leave nothing of the answer unchecked.
static Ruling explained_by(Reasons reasons, bool is_bounded) {
  return ruled_legal(main_reason(reasons),
                     is_bounded && !(reasons & ~REASON_BIT(REASON_CHOSEN_TWIN)), false);
}

// It is from another program altogether, whose bugs and undocumented ways an engine need not copy.
static bool second_is_foreign(const Subject *subject) {
  const SessionOptions *options = subject->options;
  return subject->progress->traits.compares_engines && options->engine->facts.judge &&
         options->reference != options->base;
}

// The model admits only one of two answers.
static Ruling rule_on_one_refusal(const Subject *subject, Admission of_first) {
  return second_is_foreign(subject) && of_first == ROWS_ADMITTED ? RULED_RIGHT : RULED_WRONG;
}

// Returns false if the model cannot say. If it refuses both, it has not shown why they differ.
static bool rule_by_model(const Subject *subject, const Bound *bound, const Side *first,
                          const Side *second, bool in_order, Ruling *ruling) {
  // The model does not know what a hidden column does once an oracle has moved it.
  if (bound->has_table_arguments)
    return false;
  Assessment a = model_admits(subject, bound, &first->answer.rows, in_order);
  Assessment b =
      a.admission == ROWS_UNDECIDED ? a : assess_second(subject, bound, first, second, in_order);
  if (b.admission == ROWS_UNDECIDED)
    return false;
  Reasons reasons = a.reasons | b.reasons;
  *ruling = a.admission != b.admission ? rule_on_one_refusal(subject, a.admission)
                                       : explained_by(reasons, a.is_bounded && b.is_bounded);
  return a.admission != b.admission ||
         (a.admission == ROWS_ADMITTED &&
          (!reasons || has_real_choice(reasons) || second_is_foreign(subject)));
}

Ruling rule_on_pair(const Subject *subject, const Side *first, const Side *second, bool in_order) {
  const Rows *a = &first->answer.rows, *b = &second->answer.rows;
  if (subject->bound->error.kind && subject_is_query(subject))
    return !answers_differ(subject, first, second) ? RULED_RIGHT
           : text_is_determinate(subject)          ? RULED_WRONG
                                                   : ruled_open(REASON_PROBE_FAILED);
  const Bound *bound = bind_side(subject, first);
  if (!tables_are_sound(subject, bound))
    return ruled_open(REASON_DAMAGE);
  if (!first->select)
    return RULED_WRONG;
  if (bound->error.kind)
    return ruled_open(REASON_PROBE_FAILED);
  if (differ_only_in_ties(subject->arena, bound->query, a, b))
    return RULED_RIGHT;
  Ruling ruling;
  if (rule_by_model(subject, bound, first, second, in_order, &ruling))
    return ruling;
  ruling = rule_on_fixed_parts(subject, bound, a, b, in_order);
  return ruling.verdict == VERDICT_MISMATCH && second->adds_hazards
             ? rule_on_fixed_parts(subject, bind_side(subject, second), a, b, in_order)
             : ruling;
}

// ---- One answer ----

static bool is_models_own(const Subject *subject, const Query *query, const Rows *rows,
                          const ModelAnswer *model) {
  return rows_same_sequence(rows, &model->rows) ||
         differ_only_in_ties(subject->arena, query, rows, &model->rows);
}

// The tree does not show where the model has met something that the documentation leaves out.
static Ruling rule_without_exploring(const Subject *subject, const Bound *bound, const Rows *rows,
                                     const ModelAnswer *model) {
  Reasons hidden =
      model->reasons & (REASON_BIT(REASON_UNDOCUMENTED) | REASON_BIT(REASON_MALFORMED_TEXT) |
                        REASON_BIT(REASON_MIXED_AFFINITY) | REASON_BIT(REASON_JSON_SUBTYPE));
  if (model->end || hidden)
    return ruled_open(model->end ? reason_of_model(model) : main_reason(hidden));
  if (!model->reasons && !rows_same_bag(subject->arena, rows, &model->rows))
    return RULED_WRONG;
  return rule_on_possible_parts(subject, bound, rows, &model->rows);
}

Ruling rule_on_answer(const Subject *subject, const Side *side, Correction *correction) {
  const Bound *bound = bind_side(subject, side);
  const Rows *rows = &side->answer.rows;
  ModelAnswer model = model_answer_to(subject, bound);
  *correction = (Correction){false, model.reasons, model.rows};
  if (!model.end && is_models_own(subject, bound->query, rows, &model))
    return ruled_legal(REASON_NONE, true, model.is_borrowed);
  if (!tables_are_sound(subject, bound))
    return ruled_open(REASON_DAMAGE);
  if (model.end && model.end != MODEL_MEETS_ERROR)
    return ruled_open(reason_of_model(&model));
  if (!model.end && is_unsorted(bound, rows))
    return RULED_WRONG;
  Assessment assessment = model_admits(subject, bound, rows, side->select->n_order_by);
  if (assessment.admission == ROWS_UNDECIDED)
    return rule_without_exploring(subject, bound, rows, &model);
  if (assessment.admission == ROWS_ADMITTED)
    return ruled_legal(main_reason(assessment.reasons), assessment.is_bounded,
                       assessment.is_borrowed);
  if (model.end)
    *correction = (Correction){requires_failure(assessment.legal), true,
                               example_of(subject->arena, assessment.legal)};
  return RULED_WRONG;
}

// ---- One write ----

// NULL if the usual prediction has all of it.
static const Observation *first_unusual(const Subject *subject, const WriteOutcome *outcome,
                                        const Observation *from, Rows *usual) {
  for (; from && from < outcome->seen + outcome->n_seen; from++) {
    if (predicted_rows(subject, prediction_of_statement(subject), from->aspect, usual)) {
      LegalRows legal = legal_bag_of(subject->arena, usual);
      if (!rows_same_sequence(usual, &from->rows) &&
          admit_rows(subject->arena, &legal, &from->rows, false) == ROWS_REFUSED)
        return from;
    }
  }
  return NULL;
}

// A prediction may hold open values, which a report cannot show. `wrong` is NULL if the status is.
static Ruling ruled_unlike(const Subject *subject, const Prediction *prediction,
                           const Observation *wrong, Correction *correction) {
  if (wrong) {
    Rows rows = {0};
    predicted_rows(subject, prediction, wrong->aspect, &rows);
    LegalRows legal = legal_bag_of(subject->arena, &rows);
    correction->rows = example_of(subject->arena, &legal);
  }
  return RULED_WRONG;
}

static Ruling rule_on_reach_of_model(const Subject *subject, const WriteOutcome *outcome,
                                     Reason reason, const Observation **wrong,
                                     Correction *correction) {
  Rows *usual = &correction->rows;
  for (*wrong = outcome->seen; (*wrong = first_unusual(subject, outcome, *wrong, usual));
       ++*wrong) {
    if ((*wrong)->aspect.kind == ASPECT_ROWS &&
        rule_on_reach(subject, (*wrong)->aspect.table, &(*wrong)->rows, usual, reason).verdict ==
            VERDICT_MISMATCH)
      return ruled_unlike(subject, prediction_of_statement(subject), *wrong, correction);
  }
  return ruled_open(reason);
}

Ruling rule_on_write(const Subject *subject, const WriteOutcome *outcome, const Observation **wrong,
                     Correction *correction) {
  const Prediction *usual = prediction_of_statement(subject);
  Reason reason = reason_of_model(&usual->answer);
  bool has_usual_status = !usual->answer.end && outcome->has_failed == (usual->failure != NULL);
  *correction = (Correction){!outcome->has_failed, reason || usual->depends_on_order};
  *wrong =
      has_usual_status ? first_unusual(subject, outcome, outcome->seen, &correction->rows) : NULL;
  if (has_usual_status && !*wrong)
    return ruled_legal(REASON_NONE, true, usual->answer.is_borrowed);
  if (!reason && usual->most_ordered < 2)
    return ruled_unlike(subject, usual, *wrong, correction);
  WriteAssessment assessment = model_admits_write(subject, outcome);
  reason = assessment.reasons ? main_reason(assessment.reasons)
           : reason           ? reason
                              : REASON_WRITE_ORDER;
  bool is_settled = assessment.admission == ROWS_REFUSED || assessment.is_exact;
  FOR_EACH(seen, outcome->seen, is_settled ? 0 : outcome->n_seen) {
    if (!usual->answer.end && is_out_of_bounds(subject, seen)) {
      *wrong = seen;
      return ruled_unlike(subject, usual, seen, correction);
    }
  }
  if (assessment.admission == ROWS_ADMITTED)
    return ruled_legal(reason, assessment.is_exact, assessment.is_borrowed);
  if (assessment.admission == ROWS_UNDECIDED)
    return has_usual_status ? rule_on_reach_of_model(subject, outcome, reason, wrong, correction)
                            : ruled_open(reason);
  *wrong = assessment.wrong;
  return ruled_unlike(subject, assessment.example, *wrong, correction);
}

// ---- Two tables ----

static Admission admit_table(const Subject *subject, const Object *table, const Rows *rows,
                             Reasons *reasons) {
  Observation seen = {{table ? ASPECT_ROWS : ASPECT_RETURNING, table}, *rows};
  WriteOutcome outcome = {subject_answer(subject)->status != STATUS_OK, &seen, 1};
  WriteAssessment assessment = model_admits_write(subject, &outcome);
  *reasons |= assessment.reasons;
  return assessment.admission;
}

Ruling rule_on_tables(const Subject *subject, const Object *table, const Rows *first,
                      const Rows *second) {
  if (!uses_only_sound_tables(subject))
    return ruled_open(REASON_DAMAGE);
  Reasons reasons = 0;
  Admission a = admit_table(subject, table, first, &reasons);
  Admission b = a == ROWS_UNDECIDED ? a : admit_table(subject, table, second, &reasons);
  if (b != ROWS_UNDECIDED && a != b)
    return rule_on_one_refusal(subject, a);
  Aspect aspect = {table ? ASPECT_ROWS : ASPECT_RETURNING, table};
  if (b == ROWS_UNDECIDED && is_out_of_bounds(subject, &(Observation){aspect, *first}) !=
                                 is_out_of_bounds(subject, &(Observation){aspect, *second}))
    return RULED_WRONG;
  if (b == ROWS_ADMITTED)
    return ruled_open(reasons ? main_reason(reasons) : REASON_WRITE_ORDER);
  return rule_on_reach(subject, table, first, second, REASON_NONE);
}
