#include "cli/findings/confirm.h"

#include "cli/check/check_file.h"
#include "cli/check/load_case.h"
#include "cli/findings/entry.h"
#include "cli/system/files.h"

bool base_differs_from_itself(Arena *arena, const Rig *rig, const Case *script,
                              bool every_variant) {
  Rig twice = rig_of_base_twice(rig);
  return trial_run(arena, (Trial){&twice, script, every_variant}).result == TRIAL_FAILS;
}

bool repro_fails(Arena *arena, const Rig *rig, const char *folder) {
  if (path_exists(path_join(arena, folder, "repro.c")) || !entry_case(arena, folder)->check)
    return true;
  Rig as_in_check = *rig;
  as_in_check.slowdown_ratio = rig->slowdowns_fail ? rig->slowdown_ratio : 0;
  const char *error = NULL;
  FileCheck check = {&as_in_check,
                     load_input_file(arena, path_join(arena, folder, "repro.sql"), &error),
                     .keeps_going = true};
  if (check.file)
    check_configuration(arena, &check, 0);
  return check.tally.statements.failed;
}
