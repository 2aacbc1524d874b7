#include "cli/findings/out_folder.h"

#include "cli/system/files.h"
#include "cli/system/json_file.h"
#include "engines/engine_kind.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

// A record that is older than the key is of the first kind.
static void refuse_other_dialect(const char *out, const char *record_path) {
  json_t *record = json_file_read(record_path);
  const EngineKind *kind = engine_kind_named(member_text(record, "engine_kind"));
  kind = kind ? kind : engine_kind_at(0);
  if (record && kind->dialect != engine_kind()->dialect)
    fail("%s holds results for %s, whose SQL differs; choose another --out", out, kind->name);
  json_decref(record);
}

// Its entries would not fail on this engine, and would be taken for gone.
static void refuse_folder_of_other_dialect(Arena *arena, const char *out) {
  refuse_other_dialect(out, path_join(arena, out, "summary.json"));
  const char *findings = path_join(arena, out, "findings");
  Strings entries = path_is_folder(findings) ? folder_list(arena, findings) : (Strings){0};
  FOR_EACH(entry, entries.items, entries.n_items) {
    refuse_other_dialect(out, arena_format(arena, "%s/%s/finding.json", findings, *entry));
  }
}

void lock_out_folder(Arena *arena, const char *out) {
  refuse_folder_of_other_dialect(arena, out);
  folder_make(path_join(arena, out, ".state"));
  const char *path = path_join(arena, out, ".state/lock");
  int file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  // Children do not inherit this kind of lock, so it ends the moment that this process does.
  if (file >= 0 && lockf(file, F_TLOCK, 0) == 0)
    return;
  if (file >= 0 && (errno == EAGAIN || errno == EACCES))
    fail("%s is in use by another planfuzz; choose another --out", out);
  fail("cannot lock %s: %s", path, strerror(errno));
}

void claim_file(Arena *arena, const char *path, const char *mark) {
  Bytes bytes = path_exists(path) ? file_read(arena, path, SIZE_MAX) : (Bytes){0};
  if (bytes.size && !memmem(bytes.data, bytes.size, mark, strlen(mark)))
    fail("%s is not planfuzz's own, and would be overwritten; move it, or choose another --out",
         path);
}

const char *claim_out_file(Arena *arena, const char *out, OutFile file) {
  static const struct {
    const char *name;
    const char *mark;
  } files[] = {[OUT_SUMMARY] = {"summary.json", "\"checks_by_oracle\""},
               [OUT_REPORT] = {"report.html", "<title>planfuzz report</title>"},
               [OUT_COVERAGE] = {"coverage.json", "\"least_reached\""}};
  const char *path = path_join(arena, out, files[file].name);
  claim_file(arena, path, files[file].mark);
  return path;
}
