#include "fuzz/directed/seed_cost.h"

#include "grammar/tree/nodes.h"

// A write is checked by reading whole tables, and new rows change nothing for a query without one.
enum { COST_OF_NO_ROWS = 10, COST_OF_WRITE = 10, COST_OF_NO_TABLE = 20, COST_OF_NO_VERDICT = 25 };
enum { STEPS_FOR_A_NODE = 1000 };

size_t size_of_last_statement(const Case *script) {
  enum { MOST_PARTS = 8 };
  const Statement *last = script->statements[script->n_statements - 1];
  const Statement *parts[MOST_PARTS] = {last};
  size_t n_parts = 1, size = tree_size(last);
  for (size_t i = script->n_statements - 1; i-- > 0 && n_parts < MOST_PARTS;) {
    const Statement *create = script->statements[i];
    bool may_run = create->verb == VERB__CREATE_VIEW || (create->trigger && is_write(last->verb));
    bool runs = false;
    for (size_t j = 0; may_run && !runs && j < n_parts; j++)
      runs = mentions(parts[j], object_name_of(create));
    if (runs)
      size += tree_size(parts[n_parts++] = create);
  }
  return size;
}

static bool names_a_source(const void *node) {
  return IS_NODE(node, source) && *((const Source *)node)->name;
}

size_t seed_cost(const Case *script, const Outcome *outcome, uint64_t set_up_steps) {
  const Statement *last = script->statements[script->n_statements - 1];
  bool has_verdict = false;
  FOR_EACH(check, outcome->checks, outcome->n_checks) {
    has_verdict |= check->verdict == VERDICT_AGREE;
  }
  bool reads_table =
      last->verb == VERB__UPDATE || last->verb == VERB__DELETE || tree_any(last, names_a_source);
  return size_of_last_statement(script) + (is_write(last->verb) ? COST_OF_WRITE : 0) +
         (reads_table ? 0 : COST_OF_NO_TABLE) + (outcome->answer.rows.count ? 0 : COST_OF_NO_ROWS) +
         (has_verdict ? 0 : COST_OF_NO_VERDICT) +
         (set_up_steps + outcome->answer.steps) / STEPS_FOR_A_NODE;
}
