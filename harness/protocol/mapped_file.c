#include "harness/protocol/mapped_file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

Bytes map_file(const char *path, int access) {
  int file = open(path, access);
  struct stat status;
  if (file < 0 || fstat(file, &status) != 0)
    return (Bytes){0};
  void *data = mmap(NULL, (size_t)status.st_size,
                    access == O_RDWR ? PROT_READ | PROT_WRITE : PROT_READ, MAP_SHARED, file, 0);
  close(file);
  return data == MAP_FAILED ? (Bytes){0} : (Bytes){data, (size_t)status.st_size};
}

void unmap_file(Bytes file) {
  if (file.data)
    munmap(file.data, file.size);
}

bool save_file(const char *path, Bytes bytes) {
  // The draft is hidden, so that one left by kill -9 is never taken for a case.
  char draft[2 * PATH_MAX];
  snprintf(draft, sizeof draft, "%.*s.draft-%d", (int)(basename(path) - path), path, gettid());
  int file = open(draft, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
  if (file < 0)
    return false;
  ssize_t written = 0;
  for (size_t done = 0; written >= 0 && done < bytes.size; done += (size_t)written)
    written = write(file, bytes.data + done, bytes.size - done);
  if (close(file) == 0 && written >= 0 && rename(draft, path) == 0)
    return true;
  int cause = errno;
  unlink(draft);
  errno = cause;
  return false;
}
