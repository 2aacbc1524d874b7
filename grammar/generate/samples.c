// The literals that a case has stored, for its constants to be drawn from.
#include "grammar/generate/generator.h"
#include "grammar/tree/operators.h"

void remember_sample(Generator *g, Sample sample) {
  if (is_literal(sample.literal->op) && g->n_samples < MOST_SAMPLES)
    PUSH(g->arena, g, samples, sample);
}

void remember_result(Generator *g, const Result *result) {
  remember_sample(g, (Sample){"", result->alias, tree_shallow(g->arena, result->expr)});
}

void forget_results(Generator *g) {
  while (g->n_samples && !*g->samples[g->n_samples - 1].table)
    g->n_samples--;
}

void remember_values(Generator *g, const Statement *insert) {
  const Object *table = catalog_target(&g->catalog, insert);
  const Core *values =
      insert->select && table->kind != OBJECT_STATISTICS ? insert->select->cores[0] : NULL;
  for (size_t i = 0; values && i < values->n_rows; i++) {
    const Column *column = table->columns.items;
    for (size_t j = 0; j < values->rows[i]->n_values; j++) {
      while (!insert->n_columns && column->is_generated)
        column++;
      remember_sample(g,
                      (Sample){table->name, insert->n_columns ? insert->columns[j] : column++->name,
                               values->rows[i]->values[j]});
    }
  }
}

Expr *sample_of(Generator *g, const char *table, const char *column, size_t pivot) {
  const Expr *found[MOST_SAMPLES];
  size_t count = 0;
  FOR_EACH(sample, g->samples, g->n_samples) {
    if (same_name(sample->table, table) && same_name(sample->column, column))
      found[count++] = sample->literal;
  }
  return count ? tree_clone(g->arena, found[pivot % count]) : NULL;
}

bool has_samples(const Generator *g, const Object *table) {
  FOR_EACH(sample, g->samples, g->n_samples) {
    if (same_name(sample->table, table->name))
      return true;
  }
  return false;
}
