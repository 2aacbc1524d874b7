// The arbiter's first means, for a query: the model tries the choices.
#include "harness/ambiguity/arbiter_parts.h"
#include "harness/subject/model.h"
#include "harness/subject/state.h"

// The legal answers of all paths of one exploration, worked out as they are needed.
typedef struct {
  Exploration exploration;
  ModelAnswer *answers;
  size_t n_answers;
  Reasons reasons;
  uint64_t steps;
  bool is_complete;
  bool has_given_up;
} Search;

struct LegalAnswers {
  Search vague;
  Search exact;
};

static bool extend(const Subject *subject, const Bound *bound, Search *search) {
  if (search->is_complete || search->has_given_up)
    return false;
  ModelAnswer answer = model_explore(subject, bound, &search->exploration);
  search->reasons |= answer.reasons;
  search->steps += answer.steps;
  search->has_given_up = answer.end;
  if (answer.end)
    return false;
  PUSH(search->exploration.arena, search, answers, answer);
  double all_steps = paths_like(&search->exploration.path) * (double)answer.steps;
  uint64_t effort = effort_for_choices(subject);
  search->is_complete = !path_advance(&search->exploration.path);
  search->has_given_up =
      !search->is_complete && (all_steps > (double)effort || search->steps > effort);
  return true;
}

static Assessment assess(const Subject *subject, const Bound *bound, Search *search,
                         const Rows *rows, bool in_order) {
  bool is_undecided = false;
  for (size_t i = 0; i < search->n_answers || extend(subject, bound, search); i++) {
    const ModelAnswer *answer = &search->answers[i];
    Admission admission = admit_rows(subject->arena, &answer->legal, rows, in_order);
    if (admission == ROWS_ADMITTED)
      return (Assessment){admission, search->reasons, are_all_bounded(&answer->legal),
                          answer->is_borrowed};
    is_undecided |= admission == ROWS_UNDECIDED;
  }
  if (is_undecided || search->has_given_up)
    return (Assessment){ROWS_UNDECIDED, search->reasons};
  return (Assessment){ROWS_REFUSED, search->reasons, .legal = &search->answers->legal};
}

static LegalAnswers *answers_to(const Subject *subject, const Bound *bound) {
  Progress *progress = subject->progress;
  bool is_statement = bound == subject->bound;
  if (is_statement && progress->legal_answers)
    return progress->legal_answers;
  Arena *arena = is_statement ? progress->arena : subject->arena;
  LegalAnswers *answers = NEW(arena, LegalAnswers);
  answers->vague.exploration = (Exploration){arena};
  answers->exact.exploration = (Exploration){arena, .tries_ties = true};
  return is_statement ? progress->legal_answers = answers : answers;
}

static bool has_ties_to_try(const Bound *bound, Reasons reasons) {
  return reasons & REASON_BIT(REASON_UNORDERED_WINDOW) ||
         (reasons & REASON_BIT(REASON_UNORDERED_LIMIT) && bound->n_queries > 1);
}

// The vague search mostly takes one run. Each of the two may refuse what the other admits.
Assessment model_admits(const Subject *subject, const Bound *bound, const Rows *rows,
                        bool in_order) {
  LegalAnswers *answers = answers_to(subject, bound);
  Assessment vague = assess(subject, bound, &answers->vague, rows, in_order);
  if (vague.admission == ROWS_REFUSED || !has_ties_to_try(bound, vague.reasons))
    return vague;
  Assessment exact = assess(subject, bound, &answers->exact, rows, in_order);
  return exact.admission == ROWS_UNDECIDED ? vague : exact;
}

ErrorKinds model_possible_errors(const Subject *subject, const Bound *bound) {
  Search search = {{subject->arena, .takes_any_row = true}};
  ErrorKinds kinds = 0;
  while (extend(subject, bound, &search))
    kinds |= search.answers[search.n_answers - 1].possible_errors;
  return search.is_complete ? kinds : ANY_ERROR;
}
