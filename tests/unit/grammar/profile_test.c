// The table of choices, and steering by it.
#include "grammar/base/random.h"
#include "grammar/bind/repair.h"
#include "grammar/mutate/vary_case.h"
#include "grammar/profile/choices.h"
#include "grammar/profile/steering.h"
#include "grammar/syntax/print.h"
#include "grammar/tree/dialect_kind.h"
#include "tests/unit/grammar/breed.h"
#include "tests/unit/support.h"

#include <stdlib.h>

static size_t alternative_named(const char *name) {
  size_t alternative = 0;
  while (alternative < ALTERNATIVE_COUNT && strcmp(ALTERNATIVES[alternative].name, name) != 0)
    alternative++;
  assert_in_range(alternative, 0, ALTERNATIVE_COUNT - 1);
  return alternative;
}

static void insist_on(Profile *profile, const char *name) {
  size_t wanted = alternative_named(name);
  const ChoiceRow *choice = CHOICES;
  while (wanted >= choice->first + choice->count)
    choice++;
  for (size_t i = choice->first; i < choice->first + choice->count; i++)
    profile->weights[i] = i == wanted;
}

// Halfway to even odds, so that an alternative behind several rare ones is met soon.
static Profile flattened_profile(void) {
  Profile profile = DEFAULT_PROFILE;
  for (size_t i = 0; i < ALTERNATIVE_COUNT; i++) {
    for (profile.weights[i] = 1;
         profile.weights[i] * profile.weights[i] < DEFAULT_PROFILE.weights[i];)
      profile.weights[i]++;
  }
  return profile;
}

static void add_trail(AlternativeSet *all, const Trail *trail) {
  FOR_EACH(set, trail->items, trail->n_items) {
    for (size_t i = 0; i < COUNT_OF(all->words); i++)
      all->words[i] |= set->words[i];
  }
}

static bool has_all(const AlternativeSet *set) {
  size_t alternative = 0;
  while (alternative < ALTERNATIVE_COUNT && was_taken(set, alternative))
    alternative++;
  return alternative == ALTERNATIVE_COUNT;
}

// Those that only PostgreSQL's generator has, as far as it draws them.
static AlternativeSet drawn_for_postgres(const Profile *profile) {
  const DialectKind *usual = DIALECT_KIND;
  DIALECT_KIND = dialect_kind_of(DIALECT_ID__POSTGRES);
  AlternativeSet drawn = {0}, own = {0};
  for (uint64_t seed = first_seed(); seed < first_seed() + 300; seed++) {
    arena_reset(&test_arena);
    Trail trail;
    generate_case((MutationOptions){&test_arena, DIALECT_KIND->of_release(0), seed,
                                    MAX_FUZZ_INPUT_BYTES, profile, &trail});
    add_trail(&drawn, &trail);
  }
  for (size_t i = 0; i < ALTERNATIVE_COUNT; i++)
    own.words[i / 64] |= (uint64_t)(was_taken(&drawn, i) && strstr(ALTERNATIVES[i].name, "PG_"))
                         << i % 64;
  DIALECT_KIND = usual;
  return own;
}

static void every_alternative_is_drawn(void **state) {
  Profile profile = flattened_profile();
  AlternativeSet all = drawn_for_postgres(&profile);
  Trail trail;
  Constants *constants = calloc(1, sizeof *constants);
  constants_add_integer(constants, 7);
  const Hints hints = {constants, {&(NewFunction){FN__abs}, 1}};
  for (uint64_t seed = first_seed(); seed < first_seed() + 10000 && !has_all(&all); seed++) {
    arena_reset(&test_arena);
    MutationOptions options = {&test_arena,          FULL_DIALECT, seed,
                               MAX_FUZZ_INPUT_BYTES, &profile,     &trail};
    const Case *fresh = generate_case(options);
    add_trail(&all, &trail);
    // A fresh case under this profile is mostly too large to be mutated.
    const Case *parent = generate_case(options_of(&test_arena, FULL_DIALECT, seed));
    mutate_case(options, parent);
    add_trail(&all, &trail);
    options.hints = hints;
    vary_case(options, parent);
    add_trail(&all, &trail);
    options.hints = (Hints){0};
    build_on_case(options, parent);
    add_trail(&all, &trail);
    cross_cases(options, parent, fresh);
    add_trail(&all, &trail);
  }
  free(constants);
  Text missed = {.arena = &test_arena};
  for (size_t i = 0; i < ALTERNATIVE_COUNT; i++) {
    assert_true(DEFAULT_PROFILE.weights[i] > 0);
    if (!was_taken(&all, i))
      text_format(&missed, "%s ", ALTERNATIVES[i].name);
  }
  assert_string_equal(text_string(&missed), "");
}

static void a_seed_has_its_own_profile_and_a_trail_changes_nothing(void **state) {
  Profile profile = profile_from_seed(first_seed());
  Profile next = profile_from_seed(first_seed() + 1);
  assert_memory_not_equal(&profile, &next, sizeof profile);
  MutationOptions options = options_of(&test_arena, FULL_DIALECT, first_seed());
  const Case *implied = generate_case(options);
  options.profile = &profile;
  options.trail = &(Trail){0};
  assert_true(tree_equal(generate_case(options), implied));
}

static void a_profile_steers_and_the_trail_says_where(void **state) {
  Profile profile = DEFAULT_PROFILE;
  insist_on(&profile, "JOINED_BY_FULL");
  insist_on(&profile, "NOT_STATEMENT_IN_A_CONTEXT");
  insist_on(&profile, "NOT_MUTATED_STATEMENT");
  size_t full_join = alternative_named("JOINED_BY_FULL");
  size_t write = alternative_named("CHECKED_WRITE");
  size_t joins = 0;
  Trail trail;
  for (uint64_t seed = first_seed(); seed < first_seed() + 50; seed++) {
    const Case *script = generate_case(
        (MutationOptions){&test_arena, FULL_DIALECT, seed, MAX_FUZZ_INPUT_BYTES, &profile, &trail});
    assert_int_equal(trail.n_items, script->n_statements);
    for (size_t i = 0; i < script->n_statements; i++) {
      const char *sql = print_statement(&test_arena, script->statements[i]);
      bool has_join = strstr(sql, "FULL JOIN");
      assert_null(strstr(sql, "LEFT JOIN"));
      assert_true(!has_join || was_taken(&trail.items[i], full_join));
      assert_true(!was_taken(&trail.items[i], write) || script->statements[i]->write);
      joins += has_join;
    }
  }
  assert_true(joins > 100);
}

static void any_weights_give_a_valid_case(void **state) {
  static const uint16_t extremes[] = {0, 0, 1, UINT16_MAX};
  for (uint64_t seed = first_seed(); seed < first_seed() + 150; seed++) {
    arena_reset(&test_arena);
    Random random = {seed};
    Profile profile = {0};
    for (size_t i = 0; seed != first_seed() && i < ALTERNATIVE_COUNT; i++)
      profile.weights[i] = extremes[random_below(&random, COUNT_OF(extremes))];
    MutationOptions options = {&test_arena, FULL_DIALECT, seed, MAX_FUZZ_INPUT_BYTES, &profile};
    const Case *script = mutate_case(options, generate_case(options));
    Bytes packed = case_pack(&test_arena, script);
    assert_true(tree_equal(
        case_from_fuzz_input(&test_arena, packed.data, packed.size, FULL_DIALECT), script));
  }
}

static void a_mutant_mostly_inherits_its_parents_profile(void **state) {
  const Case *parent = generate_case(options_of(&test_arena, FULL_DIALECT, first_seed() + 1));
  Bytes packed = case_pack(&test_arena, parent);
  const Case *saved = case_unpack(&test_arena, packed.data, packed.size);
  size_t heirs = 0;
  for (uint64_t seed = first_seed() + 2; seed < first_seed() + 102; seed++) {
    const Case *child = mutate_case(options_of(&test_arena, FULL_DIALECT, seed), saved);
    assert_true(child->profile_seed == first_seed() + 1 || child->profile_seed == seed);
    heirs += child->profile_seed != seed;
  }
  assert_in_range(heirs, 40, 80);
}

// Rewards the statements with a FULL JOIN, and returns how many there were.
static size_t learn_full_joins(Steering *steering, const Profile *profile) {
  size_t joins = 0;
  Trail trail;
  for (uint64_t seed = first_seed(); seed < first_seed() + 60; seed++) {
    Case so_far = *generate_case(
        (MutationOptions){&test_arena, FULL_DIALECT, seed, MAX_FUZZ_INPUT_BYTES, profile, &trail});
    for (so_far.n_statements = 1; so_far.n_statements <= trail.n_items; so_far.n_statements++) {
      const Statement *last = so_far.statements[so_far.n_statements - 1];
      bool has_join = strstr(print_statement(&test_arena, last), "FULL JOIN");
      if (last->is_checked)
        steering_learn(steering, &so_far, &trail, has_join);
      joins += has_join;
    }
  }
  return joins;
}

static void a_steered_profile_makes_more_of_what_was_rewarded(void **state) {
  Steering steering = {0};
  Profile steered = steered_profile(&steering, DEFAULT_PROFILE);
  assert_memory_equal(&steered, &DEFAULT_PROFILE, sizeof steered);
  size_t before = learn_full_joins(&steering, &DEFAULT_PROFILE);
  steered = steered_profile(&steering, DEFAULT_PROFILE);
  assert_true(learn_full_joins(&steering, &steered) > 3 * before);
  for (size_t i = 0; i < ALTERNATIVE_COUNT; i++)
    assert_true(steered.weights[i] > 0);
}

static void varying_mostly_keeps_the_statement_itself(void **state) {
  MutationOptions options = options_of(&test_arena, FULL_DIALECT, first_seed());
  size_t kept = 0;
  for (; options.seed < first_seed() + 50; options.seed++) {
    const Case *parent = generate_case(options);
    const char *focus = print_statement(&test_arena, parent->statements[parent->n_statements - 1]);
    kept += strstr(print_case(&test_arena, vary_case(options, parent)), focus) != NULL;
  }
  // The others had to be mended for a new schema.
  assert_true(kept > 25);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_alternative_is_drawn),
      cmocka_unit_test(a_seed_has_its_own_profile_and_a_trail_changes_nothing),
      cmocka_unit_test(a_profile_steers_and_the_trail_says_where),
      cmocka_unit_test(any_weights_give_a_valid_case),
      cmocka_unit_test(a_mutant_mostly_inherits_its_parents_profile),
      cmocka_unit_test(a_steered_profile_makes_more_of_what_was_rewarded),
      cmocka_unit_test(varying_mostly_keeps_the_statement_itself),
  };
  return cmocka_run_group_tests(tests, NULL, free_test_arena);
}
