#include "grammar/generate/generate.h"

#include "grammar/base/text.h"
#include "grammar/bind/repair.h"
#include "grammar/generate/generator.h"
#include "grammar/tree/shape.h"

#include <string.h>

Generator generator_start(Arena *arena, Dialect dialect, uint64_t seed) {
  Generator g = {.arena = arena, .random = {seed}, .dialect = dialect};
  g.taste = random_next(&g.random);
  g.theme = theme_pick(&g.random);
  g.script = tree_new(arena, &case__descriptor);
  return g;
}

size_t below(Generator *g, size_t bound) {
  return random_below(&g->random, bound);
}

bool percent(Generator *g, unsigned chance) {
  return random_percent(&g->random, chance);
}

// In quarters: the factors average 1.
static unsigned liking(const Generator *g, const char *feature, size_t index) {
  static const unsigned quarters[] = {0, 1, 2, 3, 4, 4, 6, 12};
  unsigned themed = theme_liking(g->theme, feature, index);
  if (themed)
    return themed;
  Random mixer = {hash_bytes(g->taste + index, feature, strlen(feature))};
  return quarters[random_below(&mixer, COUNT_OF(quarters))];
}

bool sometimes(Generator *g, const char *feature, unsigned percent) {
  return below(g, 400) < (size_t)percent * liking(g, feature, 0);
}

// The first choice is the plain one, and is never left out.
size_t choose_weighted(Generator *g, const char *feature, const unsigned *weights, size_t count) {
  unsigned bent[32] = {4 * weights[0]};
  for (size_t i = 1; i < count; i++)
    bent[i] = weights[i] * liking(g, feature, i);
  return random_weighted(&g->random, bent, count);
}

char *fresh_name(Generator *g, const char *prefix) {
  for (unsigned number = 0;; number++) {
    char *name = arena_format(g->arena, "%s%u", prefix, number);
    if (!catalog_relation(&g->catalog, name) && !catalog_find(&g->catalog, OBJECT_INDEX, name) &&
        !catalog_find(&g->catalog, OBJECT_TRIGGER, name))
      return name;
  }
}

// Tables, views and subqueries share these names, which gives USING and NATURAL something to do.
char *column_name_at(Generator *g, size_t index) {
  static char *const common[] = {"a", "b", "c", "d", "e"};
  return index < COUNT_OF(common) ? common[index] : arena_format(g->arena, "c%zu", index);
}

const Object *some_object(Generator *g, ObjectKind first, ObjectKind last) {
  const Object *chosen = NULL;
  size_t seen = 0;
  FOR_EACH_OBJECT(object, &g->catalog) {
    if (object->kind >= first && object->kind <= last && !below(g, ++seen))
      chosen = object;
  }
  return chosen;
}

void emit(Generator *g, Statement *statement) {
  forget_results(g);
  if (!statement)
    return;
  shape_fix(g->arena, statement);
  if (!repair_statement(g->arena, &g->catalog, g->dialect, statement))
    return;
  PUSH(g->arena, g->script, statements, statement);
  if (statement->verb == VERB__INSERT)
    remember_values(g, statement);
}

void emit_checked(Generator *g) {
  if (sometimes(g, "upkeep", catalog_in_transaction(&g->catalog) ? 15 : 4)) {
    emit(g, generate_upkeep(g));
    return;
  }
  Statement *statement = sometimes(g, "write", 9) ? generate_write(g, NULL) : generate_query(g);
  if (!statement)
    return;
  statement->pick = (uint32_t)random_next(&g->random);
  if (sometimes(g, "index for the query", 15)) {
    shape_fix(g->arena, statement);
    emit(g, generate_index_for(g, bind_statement(g->arena, &g->catalog, g->dialect, statement)));
  }
  emit(g, statement);
}

// Indexes come before the rows or after them, since filling one and building one are different.
static void emit_table(Generator *g) {
  const Object *newest = g->catalog.newest;
  emit(g, generate_table(g));
  const Object *table = g->catalog.newest;
  if (table == newest || table->kind > OBJECT_FTS5)
    return;
  if (percent(g, 30))
    emit(g, generate_index(g));
  // The first table always has rows, so that every query can have some.
  if (!table->definition->select && !(g->n_samples && sometimes(g, "empty table", 16)))
    emit_rows(g, table);
}

void emit_whole_case(Generator *g) {
  enum { FEWEST_CHECKED = 8, MOST_CHECKED = 16 };
  for (size_t left = 3; left && sometimes(g, "setting", 20); left--)
    emit(g, generate_setting(g));
  for (size_t tables = 1 + CHOOSE(g, "tables", 15, 45, 35, 5); tables; tables--)
    emit_table(g);
  for (size_t indexes = CHOOSE(g, "indexes", 20, 30, 30, 20); indexes; indexes--)
    emit(g, generate_index(g));
  for (size_t views = CHOOSE(g, "views", 60, 30, 10); views; views--)
    emit(g, generate_view(g));
  if (percent(g, 6))
    emit(g, generate_trigger(g));
  if (sometimes(g, "statistics", 35))
    emit_statistics(g);
  for (size_t left = random_between(&g->random, FEWEST_CHECKED, MOST_CHECKED); left; left--)
    emit_checked(g);
}

Case *generate_case(Arena *arena, Dialect dialect, uint64_t seed) {
  Generator g = generator_start(arena, dialect, seed);
  emit_whole_case(&g);
  return g.script;
}
