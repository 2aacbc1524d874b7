#include "cli/findings/out_folder.h"

#include "cli/system/files.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

void lock_out_folder(Arena *arena, const char *out) {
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
