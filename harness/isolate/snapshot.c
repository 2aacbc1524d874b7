#include "harness/isolate/snapshot.h"

#include "grammar/base/arena.h"
#include "harness/isolate/confine.h"
#include "harness/isolate/process.h"

#include <malloc.h>
#include <pthread.h>
#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
  // To put back more than this would take longer than a fork.
  MOST_SAVED_BYTES = 6 << 20,
  SMALLEST_PAGE = 4096,
  HEAP_ROOM = 16 << 20,
  HANDLER_STACK_BYTES = 64 << 10,
};

typedef struct {
  Regions watched;
  size_t page_size;
  char *heap_end;
  void (*on_crash)(void);
  bool is_lost;
  // Their bytes follow each other in `copies`.
  Region saved[MOST_SAVED_BYTES / SMALLEST_PAGE];
  size_t n_saved;
  size_t saved_bytes;
  char copies[MOST_SAVED_BYTES];
  char handler_stack[HANDLER_STACK_BYTES];
} Snapshot;

// It lies in shared memory, which is not watched.
static Snapshot *snapshot;

static bool holds(Region region, const char *address) {
  return address >= region.start && address < region.start + region.size;
}

static bool is_watched(const char *address) {
  FOR_EACH(region, snapshot->watched.items, snapshot->watched.n_items) {
    if (holds(*region, address))
      return true;
  }
  return false;
}

static void save(Region region) {
  snapshot->is_lost |= snapshot->saved_bytes + region.size > MOST_SAVED_BYTES ||
                       snapshot->n_saved == COUNT_OF(snapshot->saved);
  if (snapshot->is_lost)
    return;
  memcpy(snapshot->copies + snapshot->saved_bytes, region.start, region.size);
  snapshot->saved[snapshot->n_saved++] = region;
  snapshot->saved_bytes += region.size;
}

static Region page_of(char *address) {
  return (Region){address - (uintptr_t)address % snapshot->page_size, snapshot->page_size};
}

static void release(Region page) {
  save(page);
  if (mprotect(page.start, page.size, PROT_READ | PROT_WRITE) != 0)
    _exit(EXIT_FAILURE);
}

static bool is_saved(const char *address) {
  FOR_EACH(region, snapshot->saved, snapshot->n_saved) {
    if (holds(*region, address))
      return true;
  }
  return false;
}

static void on_fault(int signal, siginfo_t *fault, void *unused) {
  bool is_first_write =
      signal == SIGSEGV && is_watched(fault->si_addr) && !is_saved(fault->si_addr);
  // An earlier attempt has given that memory back to the system, so this one is not at fault.
  if (is_first_write && fault->si_code != SEGV_ACCERR)
    _exit(EXIT_FAILURE);
  if (is_first_write)
    release(page_of(fault->si_addr));
  else
    snapshot->on_crash();
}

static void catch_faults(void) {
  static const int signals[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP};
  sigaltstack(&(stack_t){.ss_sp = snapshot->handler_stack, .ss_size = HANDLER_STACK_BYTES}, NULL);
  FOR_EACH(signal, signals, COUNT_OF(signals)) {
    sigaction(*signal,
              &(struct sigaction){.sa_sigaction = on_fault,
                                  .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER},
              NULL);
  }
}

// So that malloc has no need to map or unmap anything.
static void make_room_in_heap(void) {
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, 2 * HEAP_ROOM);
  void *volatile room = malloc(HEAP_ROOM);
  free(room);
  snapshot->heap_end = sbrk(0);
}

// The kernel writes to the thread's own block at any time, and kills a process where it cannot.
static Region thread_block(void) {
  pthread_t self = pthread_self();
  char *start = NULL;
  memcpy((void *)&start, &self, sizeof start);
  return (Region){page_of(start).start, 2 * snapshot->page_size};
}

static void protect(Region region) {
  if (region.size && mprotect(region.start, region.size, PROT_READ) != 0)
    snapshot->is_lost = true;
}

static void watch(Region region, char *frame) {
  char *end = region.start + region.size;
  Region spared = thread_block();
  if (holds(region, frame)) {
    save((Region){frame, (size_t)(end - frame)});
  } else if (holds(region, spared.start)) {
    char *rest = spared.start + spared.size < end ? spared.start + spared.size : end;
    save((Region){spared.start, (size_t)(rest - spared.start)});
    protect((Region){region.start, (size_t)(spared.start - region.start)});
    protect((Region){rest, (size_t)(end - rest)});
  } else {
    protect(region);
  }
}

void snapshot_take(void *frame, void (*on_crash)(void)) {
  snapshot = shared_memory(sizeof *snapshot);
  snapshot->page_size = (size_t)sysconf(_SC_PAGESIZE);
  snapshot->on_crash = on_crash;
  catch_faults();
  if (!(snapshot->is_lost = ARENA_IS_SANITIZED)) {
    make_room_in_heap();
    snapshot->is_lost = !inherited_private_memory(&snapshot->watched);
  }
  // The stack comes last in the list, and goes first. To save it has the loader bind memcpy, which
  // it could not do in the handler.
  for (size_t i = snapshot->watched.n_items; i-- > 0;)
    watch(snapshot->watched.items[i], frame);
}

bool snapshot_restore(void) {
  if (snapshot->is_lost || sbrk(0) != snapshot->heap_end)
    return false;
  const char *copy = snapshot->copies;
  FOR_EACH(region, snapshot->saved, snapshot->n_saved) {
    memcpy(region->start, copy, region->size);
    copy += region->size;
  }
  return true;
}
