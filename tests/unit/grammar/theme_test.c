// A theme that names an alternative which no profile scales would silently do nothing.
#include "grammar/generate/themes.h"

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

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_liking_of_a_theme_changes_its_profile),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
