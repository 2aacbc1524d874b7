// Mutation of whole cases.
//
// Running a case costs as much as all its checks, so one changed query in ten would waste nine
// tenths of the time on checks that have been made before. A mutation therefore changes either
// the set-up, which makes every check new, or every statement that is checked.
#include "grammar/mutate/mutate.h"

#include "grammar/mutate/mutator.h"

// Past these sizes, mutation takes away.
enum { MOST_NODES = 100, MOST_SET_UP = 16 };

static bool is_checked(const Statement *statement) {
  return statement->verb == VERB__SELECT ||
         (statement->is_checked && statement->verb != VERB__CREATE_INDEX &&
          (statement->verb != VERB__INSERT || statement->write->conflict != CONFLICT__OR_IGNORE));
}

static size_t count_checked(const Case *script) {
  size_t count = 0;
  for (size_t i = 0; i < script->n_statements; i++)
    count += is_checked(script->statements[i]);
  return count;
}

static void emit_mutated(Generator *g, Statement *statement, const Case *donor) {
  if (chance(g, REPLACE_STATEMENT) || tree_size(statement) > MOST_NODES) {
    g->make->checked(g);
    return;
  }
  mutate_statement(g, statement, donor);
  emit_as_checked(g, statement);
}

// Changes, drops or adds a statement or two of the set-up.
static void change_set_up(Generator *g, const Case *old, const Case *donor) {
  size_t set_up = old->n_statements - count_checked(old);
  bool adds = set_up < MOST_SET_UP && chance(g, ADD_TO_SET_UP);
  for (size_t i = 0; i < old->n_statements; i++) {
    Statement *statement = old->statements[i];
    if (is_checked(statement)) {
      if (adds)
        g->make->more_set_up(
            g, old->statements[old->n_statements - 1 - below(g, (old->n_statements + 1) / 2)]);
      adds = false;
      emit_as_checked(g, statement);
    } else if (below(g, set_up) > 1) {
      emit(g, statement);
    } else if (statement->verb == VERB__CREATE_TABLE || chance(g, CHANGE_RATHER_THAN_DROP)) {
      mutate_statement(g, statement, donor);
      emit(g, statement);
    }
  }
}

static void change_checked(Generator *g, const Case *old, const Case *donor) {
  size_t checked = 0;
  size_t set_up = 0;
  for (size_t i = 0; i < old->n_statements; i++) {
    Statement *statement = old->statements[i];
    if (is_checked(statement) && checked++ < MOST_CHECKED) {
      emit_mutated(g, statement, donor);
    } else if (!is_checked(statement) &&
               (set_up++ < MOST_SET_UP || statement->verb != VERB__CREATE_INDEX)) {
      // A write that came from a script has never been checked. Any other has been already.
      set_checked(g, statement,
                  checked && is_write(statement->verb) && chance(g, CHECK_A_SCRIPTS_WRITE));
      emit(g, statement);
    }
  }
  for (; checked < FEWEST_CHECKED; checked++)
    g->make->checked(g);
}

static Case *finish_with_a_table(Generator *g, size_t max_size) {
  // Without one there is little to find.
  if (!some_object(g, OBJECT_TABLE))
    g->make->whole_case(g);
  return generator_finish(g, max_size);
}

Case *mutate_case(MutationOptions options, const Case *parent) {
  Generator generator = generator_start(options, parent);
  Generator *g = &generator;
  const Case *old = tree_clone(g->arena, parent);
  if (old->n_statements && chance(g, CHANGE_SET_UP))
    change_set_up(g, old, parent);
  else if (old->n_statements)
    change_checked(g, old, parent);
  return finish_with_a_table(g, options.max_size);
}

// A user's schema often comes without rows.
static void fill_empty_tables(Generator *g) {
  FOR_EACH_OBJECT(table, &g->catalog) {
    if (stores_rows(table) && !table->definition->select && !has_samples(g, table))
      g->make->rows(g, table);
  }
}

Case *build_on_case(MutationOptions options, const Case *parent) {
  Generator generator = generator_start(options, NULL);
  Generator *g = &generator;
  const Case *old = tree_clone(g->arena, parent);
  size_t checked = 0;
  for (size_t i = 0; i < old->n_statements; i++) {
    if (!is_checked(old->statements[i])) {
      emit(g, old->statements[i]);
    } else if (below(g, count_checked(parent)) < FEWEST_CHECKED) {
      if (!checked++)
        fill_empty_tables(g);
      mutate_statement(g, old->statements[i], parent);
      emit_as_checked(g, old->statements[i]);
    }
  }
  fill_empty_tables(g);
  if (!some_table(g) || chance(g, TABLE_BESIDE_USERS))
    g->make->table(g);
  for (; checked < MOST_CHECKED; checked++)
    g->make->checked(g);
  return generator_finish(g, options.max_size);
}

Case *cross_cases(MutationOptions options, const Case *parent, const Case *donor) {
  if (!parent->n_statements || !donor->n_statements)
    return mutate_case(options, parent);
  Generator generator = generator_start(options, parent);
  Generator *g = &generator;
  Case *old = tree_clone(g->arena, parent);
  for (size_t i = 0; i < old->n_statements; i++) {
    const Statement *other = donor->statements[below(g, donor->n_statements)];
    if (is_checked(old->statements[i]) && is_checked(other) && chance(g, TAKE_DONORS_STATEMENT))
      old->statements[i] = tree_clone(g->arena, other);
  }
  change_checked(g, old, donor);
  return finish_with_a_table(g, options.max_size);
}

// ---- The same on bytes ----

bool is_worthy_parent(const Case *script) {
  return script && script->n_statements && !script->is_generated;
}

bool wants_fresh_case(uint64_t seed) {
  Random random = random_stream(seed, STREAM_OF_FRESHNESS);
  return random_percent(&random, FRESH_CASE_PERCENT);
}

static const Case *unpack_or_empty(Arena *arena, const uint8_t *data, size_t size) {
  static const Case empty = CASE__INIT;
  const Case *script = size <= MAX_FUZZ_INPUT_BYTES ? case_unpack(arena, data, size) : NULL;
  return script ? script : &empty;
}

Bytes mutate_input(MutationOptions options, const uint8_t *data, size_t size) {
  return cross_inputs(options, data, size, NULL, 0);
}

Bytes cross_inputs(MutationOptions options, const uint8_t *data, size_t size,
                   const uint8_t *other_data, size_t other_size) {
  Arena *arena = options.arena;
  const Case *parent = wants_fresh_case(options.seed) ? NULL : unpack_or_empty(arena, data, size);
  if (!is_worthy_parent(parent))
    return case_pack(arena, generate_case(options));
  const Case *donor = unpack_or_empty(arena, other_data, other_size);
  return case_pack(arena, cross_cases(options, parent, donor));
}
