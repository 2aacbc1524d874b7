// A theme that names an alternative which no profile scales would silently do nothing.
#include "grammar/profile/themes.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static bool is_distraction(Alternative alternative) {
  for (size_t i = 0; i < DISTRACTION_COUNT; i++) {
    if (DISTRACTIONS[i] == alternative)
      return true;
  }
  return false;
}

static void every_liking_of_a_theme_changes_its_profile(void **state) {
  for (size_t theme = 0; theme < theme_count(); theme++) {
    Profile profile = theme_profile(theme);
    const Liking *likings = theme_at(theme)->likings;
    for (size_t i = 0; i < MOST_LIKINGS && likings[i].quarters; i++) {
      Alternative liked = likings[i].alternative;
      bool restores = likings[i].quarters == AS_USUAL && is_distraction(liked);
      if (!restores && profile.weights[liked] == DEFAULT_PROFILE.weights[liked])
        fail_msg("the theme %s has no effect on %s", theme_name(theme), alternative_name(liked));
    }
    if (!likings[0].quarters)
      assert_memory_equal(&profile, &DEFAULT_PROFILE, sizeof profile);
  }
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
      cmocka_unit_test(every_liking_of_a_theme_changes_its_profile),
      cmocka_unit_test(a_focus_keeps_to_its_area),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
