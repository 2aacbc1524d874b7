#include "harness/isolate/confine.h"

#include "grammar/base/arena.h"

#include <errno.h>
#include <limits.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

static const unsigned ALLOWED_CALLS[] = {
    SYS_brk,          SYS_mmap,         SYS_mremap,      SYS_mprotect,      SYS_munmap,
    SYS_clone,        SYS_exit_group,   SYS_wait4,       SYS_kill,          SYS_prctl,
    SYS_getpid,       SYS_getppid,      SYS_socketpair,  SYS_sendto,        SYS_recvfrom,
    SYS_close,        SYS_ppoll,        SYS_getrusage,   SYS_clock_gettime, SYS_clock_getres,
    SYS_rt_sigaction, SYS_rt_sigreturn, SYS_sigaltstack,
#ifdef SYS_poll
    SYS_poll,
#endif
};

// Of the process that has confined itself. It stays open, since no file can be opened afterwards.
static FILE *maps;

typedef struct {
  Region region;
  bool is_writable;
  bool is_shared;
  bool is_heap;
} Mapping;

static bool next_mapping(Mapping *mapping) {
  char line[2 * PATH_MAX], rights[sizeof "rwxp"];
  char *start = NULL, *end = NULL;
  if (!fgets(line, sizeof line, maps) ||
      sscanf(line, "%p-%p %4s", (void **)&start, (void **)&end, rights) != 3)
    return false;
  *mapping = (Mapping){
      {start, (size_t)(end - start)}, rights[1] == 'w', rights[3] == 's', strstr(line, "[heap]")};
  return true;
}

// A stray write to such memory would reach another process, or a file.
static bool withhold_shared_memory(void) {
  bool is_withheld = (maps = fopen("/proc/self/maps", "re"));
  for (Mapping next; is_withheld && next_mapping(&next);) {
    if (next.is_shared)
      is_withheld = madvise(next.region.start, next.region.size, MADV_DONTFORK) == 0;
  }
  return is_withheld;
}

bool inherited_private_memory(Regions *regions) {
  bool has_heap = false;
  rewind(maps);
  for (Mapping next; regions->n_items < COUNT_OF(regions->items) && next_mapping(&next);) {
    if (!next.is_writable || next.is_shared || (next.is_heap && has_heap))
      continue;
    has_heap |= next.is_heap;
    if (next.is_heap)
      next.region.size = (size_t)((char *)sbrk(0) - next.region.start);
    regions->items[regions->n_items++] = next.region;
  }
  return feof(maps);
}

static bool filter_system_calls(void) {
  enum { COUNT = COUNT_OF(ALLOWED_CALLS), ALLOW = COUNT + 6 };
  struct sock_filter program[] = {
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
      // It may read `maps`, and nothing else.
      [COUNT + 1] = BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_read, 1, 0),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_lseek, 0, 2),
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, args)),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, (unsigned)fileno(maps), 1, 0),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM),
      [ALLOW] = BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)};
  for (unsigned i = 1; i <= COUNT; i++)
    program[i] = (struct sock_filter)BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, ALLOWED_CALLS[i - 1],
                                              ALLOW - i - 1, 0);
  return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
         prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER,
               &(struct sock_fprog){COUNT_OF(program), program}) == 0;
}

// Its message is lost, so its parent must not take the status for one that has been explained.
static void exit_as_failure(void) {
  _Exit(EXIT_FAILURE);
}

bool confine_process(void) {
  atexit(exit_as_failure);
  // A system that pipes core dumps to a program ignores the limit on their size.
  return withhold_shared_memory() && prctl(PR_SET_DUMPABLE, 0) == 0 && filter_system_calls();
}
