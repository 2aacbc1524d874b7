#include "fuzz/hunt/quarry.h"

enum { COST_OF_NO_ROWS = 10, COST_OF_NO_VERDICT = 25 };

size_t sighting_cost(const Sighting *sighting) {
  const Outcome *outcome = sighting->outcome;
  bool has_verdict = false;
  FOR_EACH(check, outcome->checks, outcome->n_checks) {
    has_verdict |= check->verdict == VERDICT_AGREE;
  }
  return tree_size(sighting->statement) + (outcome->answer.rows.count ? 0 : COST_OF_NO_ROWS) +
         (has_verdict ? 0 : COST_OF_NO_VERDICT);
}
