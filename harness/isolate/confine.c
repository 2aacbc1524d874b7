#include "harness/isolate/confine.h"

#include "grammar/base/arena.h"

#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

static const unsigned ALLOWED_CALLS[] = {
    SYS_brk,          SYS_mmap,         SYS_mremap,     SYS_mprotect,      SYS_munmap,
    SYS_clone,        SYS_exit_group,   SYS_wait4,      SYS_kill,          SYS_prctl,
    SYS_getpid,       SYS_getppid,      SYS_socketpair, SYS_sendto,        SYS_recvfrom,
    SYS_close,        SYS_ppoll,        SYS_getrusage,  SYS_clock_gettime, SYS_clock_getres,
    SYS_rt_sigaction, SYS_rt_sigreturn,
#ifdef SYS_poll
    SYS_poll,
#endif
};

// A stray write to such memory would reach another process, or a file.
static bool withhold_shared_memory(void) {
  FILE *maps = fopen("/proc/self/maps", "re");
  bool is_withheld = maps;
  char *line = NULL;
  for (size_t capacity = 0; is_withheld && getline(&line, &capacity, maps) > 0;) {
    char *start = NULL, *end = NULL, sharing = 0;
    if (sscanf(line, "%p-%p %*3c%c", (void **)&start, (void **)&end, &sharing) == 3 &&
        sharing == 's')
      is_withheld = madvise(start, (size_t)(end - start), MADV_DONTFORK) == 0;
  }
  free(line);
  return maps && fclose(maps) == 0 && is_withheld;
}

static bool filter_system_calls(void) {
  enum { COUNT = COUNT_OF(ALLOWED_CALLS) };
  struct sock_filter program[COUNT + 3] = {
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
      [COUNT + 1] = BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM),
      [COUNT + 2] = BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)};
  for (unsigned i = 0; i < COUNT; i++)
    program[i + 1] =
        (struct sock_filter)BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, ALLOWED_CALLS[i], COUNT - i, 0);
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
