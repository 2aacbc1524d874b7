// A theme that names an alternative which no profile scales would silently do nothing.
#include "grammar/profile/themes.h"
#include "grammar/tree/dialect_kind.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static bool is_distraction(Alternative alternative) {
  for (size_t i = 0; i < DIALECT_KIND->themes->n_distractions; i++) {
    if (DIALECT_KIND->themes->distractions[i] == alternative)
      return true;
  }
  return false;
}

static void assert_each_has_an_effect(ThemeList themes) {
  FOR_EACH(theme, themes.items, themes.n_items) {
    Profile profile = theme_profile(theme);
    const Bias *biases = theme->biases;
    for (size_t i = 0; i < MOST_BIASES && biases[i].quarters; i++) {
      Alternative biased = biases[i].alternative;
      bool restores = biases[i].quarters == AS_USUAL && is_distraction(biased);
      if (!restores && profile.weights[biased] == DEFAULT_PROFILE.weights[biased])
        fail_msg("the theme %s has no effect on %s", theme->name, ALTERNATIVES[biased].name);
    }
    if (!biases[0].quarters)
      assert_memory_equal(&profile, &DEFAULT_PROFILE, sizeof profile);
  }
}

static void every_bias_of_a_theme_changes_its_profile(void **state) {
  assert_each_has_an_effect(DIALECT_KIND->themes->broad);
  assert_each_has_an_effect(DIALECT_KIND->themes->narrow);
}

// Only the themes of storage are sure to put their cases on a file.
static void a_focus_keeps_to_its_area(void **state) {
  size_t on_file[AREA_COUNT] = {0};
  for (Area area = 0; area < AREA_COUNT; area++) {
    for (uint64_t seed = 1; seed <= 200; seed++) {
      uint64_t focused = seed_in_area(seed, area);
      assert_int_equal(seed_in_area(focused, area), focused);
      on_file[area] += !profile_from_seed(focused).weights[NOT_CASE_ON_A_FILE];
    }
  }
  assert_int_equal(on_file[AREA_STORAGE], 200);
  assert_int_equal(on_file[AREA_PLANNER], 0);
  assert_in_range(on_file[AREA_ANY], 1, 20);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_bias_of_a_theme_changes_its_profile),
      cmocka_unit_test(a_focus_keeps_to_its_area),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
