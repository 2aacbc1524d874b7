#include "cli/findings/private_data.h"

#include "cli/findings/entry.h"
#include "cli/system/files.h"
#include "grammar/reduce/mask.h"

void mark_as_private(Arena *arena, const char *folder) {
  Entry *entry = entry_read(arena, folder);
  entry->is_private = true;
  entry_write(arena, folder, entry);
  // That of a file is a copy, in whatever format the file has.
  const char *repro = path_join(arena, folder, "repro.sql");
  if (!*entry->file)
    file_write_text(repro, arena_format(arena, "-- %s\n%s", PRIVATE_DATA_WARNING,
                                        (char *)file_read(arena, repro, SIZE_MAX).data));
}

void mask_staged_finding(Arena *arena, const Triage *triage, ReportKind kind) {
  const Case *real = entry_case(arena, triage->folder);
  Case *masked = tree_clone(arena, real);
  bool is_complete = mask_values(arena, masked);
  if (is_complete && tree_equal(masked, real))
    return;
  Triage aside = *triage;
  aside.folder = arena_format(arena, "%s-masked", triage->folder);
  aside.keeps_case = true;
  aside.every_variant = false;
  Triaged result = is_complete ? triage_case(arena, &aside, masked, kind, 0) : TRIAGED_PASSES;
  const Entry *found = entry_read(arena, triage->folder);
  Entry *again = result == TRIAGED_FINDING || result == TRIAGED_SLOWER
                     ? entry_read(arena, aside.folder)
                     : NULL;
  if (again && entry_covers(found, again)) {
    again->resembles = found->resembles;
    again->diagnosis = found->diagnosis;
    path_remove(triage->folder);
    entry_copy_files(arena, aside.folder, triage->folder, again);
  } else {
    mark_as_private(arena, triage->folder);
  }
  path_remove(aside.folder);
}
