// Mutation of whole cases.
//
// Running a case costs as much as all its checks, so one changed query in ten would waste nine
// tenths of the time on checks that have been made before. A mutation therefore changes either
// the set-up, which makes every check new, or every statement that is checked.
#include "grammar/generate/mutate.h"

#include "grammar/bind/repair.h"
#include "grammar/generate/generator.h"

enum {
  // Chances in 100. Fresh cases bring new schemas and data, which bugs need and edges do not
  // reward.
  FRESH_CASE = 85,
  CROSS = 15,
  CHANGE_SET_UP = 30,
  REPLACE_STATEMENT = 30,
  // Past these sizes, mutation takes away.
  MOST_NODES = 100,
  MOST_SET_UP = 16,
  FEWEST_CHECKED = 8,
  MOST_CHECKED = 16,
};

static bool is_checked(const Statement *statement) {
  return statement->verb == VERB__SELECT ||
         (statement->pick && statement->verb != VERB__CREATE_INDEX &&
          (statement->verb != VERB__INSERT || statement->write->conflict != CONFLICT__OR_IGNORE));
}

static size_t count_checked(const Case *script) {
  size_t count = 0;
  for (size_t i = 0; i < script->n_statements; i++)
    count += is_checked(script->statements[i]);
  return count;
}

static void emit_repicked(Generator *g, Statement *statement) {
  statement->pick = (uint32_t)random_next(&g->random);
  emit(g, statement);
}

static void emit_mutated(Generator *g, Statement *statement, const Case *donor) {
  if (percent(g, REPLACE_STATEMENT) || tree_size(statement) > MOST_NODES) {
    emit_checked(g);
    return;
  }
  mutate_statement(g, statement, donor);
  emit_repicked(g, statement);
}

static void emit_more_set_up(Generator *g, const Case *old) {
  const Statement *query =
      old->statements[old->n_statements - 1 - below(g, (old->n_statements + 1) / 2)];
  switch (CHOOSE(g, "more set-up", 10, 4, 4, 2, 1, 1)) {
  case 0:
    emit(g, generate_index_for(g, bind_statement(g->arena, &g->catalog, g->dialect, query)));
    break;
  case 1: emit(g, generate_index(g)); break;
  case 2: emit_statistics(g); break;
  case 3: emit(g, generate_view(g)); break;
  case 4: emit(g, generate_trigger(g)); break;
  default: emit(g, generate_setting(g)); break;
  }
}

// Changes, drops or adds a statement or two of the set-up.
static void change_set_up(Generator *g, const Case *old, const Case *donor) {
  size_t set_up = old->n_statements - count_checked(old);
  bool adds = set_up < MOST_SET_UP && percent(g, 50);
  for (size_t i = 0; i < old->n_statements; i++) {
    Statement *statement = old->statements[i];
    if (is_checked(statement)) {
      if (adds)
        emit_more_set_up(g, old);
      adds = false;
      emit_repicked(g, statement);
    } else if (below(g, set_up) > 1) {
      emit(g, statement);
    } else if (statement->verb == VERB__CREATE_TABLE || percent(g, 75)) {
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
      statement->pick = checked && is_write(statement->verb) && percent(g, 50)
                            ? (uint32_t)random_next(&g->random)
                            : 0;
      emit(g, statement);
    }
  }
  for (; checked < FEWEST_CHECKED; checked++)
    emit_checked(g);
}

// Drops statements from the end until the case fits.
static Bytes pack_within(MutationOptions options, Case *script) {
  size_t limit = options.max_size < MAX_FUZZ_INPUT_BYTES ? options.max_size : MAX_FUZZ_INPUT_BYTES;
  if (script->n_statements > MAX_FUZZ_STATEMENTS)
    script->n_statements = MAX_FUZZ_STATEMENTS;
  Bytes packed = case_pack(options.arena, script);
  if (packed.size <= limit)
    return packed;
  while (case__get_packed_size(script) > limit)
    script->n_statements--;
  return case_pack(options.arena, script);
}

static Case *unpack_nonempty(MutationOptions options, const uint8_t *data, size_t size) {
  Case *script = size <= MAX_FUZZ_INPUT_BYTES ? case_unpack(options.arena, data, size) : NULL;
  return script && script->n_statements ? script : NULL;
}

Bytes mutate_input(MutationOptions options, const uint8_t *data, size_t size) {
  Generator g = generator_start(options.arena, options.dialect, options.seed);
  const Case *old = percent(&g, FRESH_CASE) ? NULL : unpack_nonempty(options, data, size);
  if (old && percent(&g, CHANGE_SET_UP))
    change_set_up(&g, old, old);
  else if (old)
    change_checked(&g, old, old);
  // Without a table there is little to find.
  if (!some_object(&g, OBJECT_TABLE, OBJECT_TABLE))
    emit_whole_case(&g);
  return pack_within(options, g.script);
}

// The first case's statements take parts from the second's, and some give way to them whole.
Bytes cross_inputs(MutationOptions options, const uint8_t *data, size_t size,
                   const uint8_t *other_data, size_t other_size) {
  Generator g = generator_start(options.arena, options.dialect, options.seed);
  Case *old = unpack_nonempty(options, data, size);
  const Case *donor = unpack_nonempty(options, other_data, other_size);
  if (!old || !donor || !percent(&g, CROSS))
    return mutate_input(options, data, size);
  for (size_t i = 0; i < old->n_statements; i++) {
    const Statement *other = donor->statements[below(&g, donor->n_statements)];
    if (is_checked(old->statements[i]) && is_checked(other) && percent(&g, 30))
      old->statements[i] = tree_clone(options.arena, other);
  }
  change_checked(&g, old, donor);
  return pack_within(options, g.script);
}
