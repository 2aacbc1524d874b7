// Attempts that share a child, which is put back after each. This is built without sanitizers,
// under which nothing is.
#include "harness/isolate/confine.h"
#include "harness/isolate/job.h"
#include "harness/isolate/series.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cmocka.h>

// Each letter is an attempt: it succeeds, fails, ends from within, crashes, hangs, exits, or takes
// more of the heap than can be put back.
static const char *plan;
static int global;

typedef struct {
  int on_stack;
  int *on_heap;
  pid_t *pids;
} Memory;

static bool scribble(size_t index, void *context) {
  enum { HUGE_BYTES = 64 << 20 };
  Memory *memory = context;
  bool is_untouched = global++ + memory->on_stack++ + (*memory->on_heap)++ == 0;
  memory->pids[index] = getpid();
  if (plan[index] == 'e')
    attempt_end(is_untouched);
  if (plan[index] == 'c')
    *(volatile char *)mmap(NULL, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) = 1;
  if (plan[index] == 'x')
    _exit(EXIT_SUCCESS);
  if (plan[index] == 'g')
    memory->on_heap = calloc(HUGE_BYTES, 1);
  while (plan[index] == 'h')
    memory->pids[index] = getpid();
  return is_untouched && plan[index] != 'f';
}

static bool has_more(size_t index, size_t n_successes, void *unused) {
  return plan[index] && n_successes < 5;
}

// It sends a letter for each attempt: + for a success, and a | before each that had a new child.
static int run_plan(JobChild *child) {
  if (!confine_process())
    return EXIT_FAILURE;
  Memory memory = {0, NEW(child->arena, int), shared_memory(sizeof(pid_t) * strlen(plan))};
  Successes successes =
      series_run(child->arena, (Series){scribble, has_more, &memory, 0.2, .deadline_s = 10});
  for (size_t i = 0, next = 0; plan[i] && memory.pids[i]; i++) {
    bool has_succeeded = next < successes.n_items && successes.items[next] == i;
    next += has_succeeded;
    if (i && memory.pids[i] != memory.pids[i - 1])
      job_send(child, "|", 1);
    job_send(child, has_succeeded ? "+" : "-", 1);
  }
  return EXIT_SUCCESS;
}

static void add_letter(Bytes message, void *account) {
  ((char *)account)[strlen(account)] = (char)message.data[0];
}

static void assert_plan_gives(const char *attempts, const char *expected) {
  char account[64] = "";
  plan = attempts;
  JobEnd end = job_run((Job){run_plan, account, .listen = add_letter});
  assert_true(end.how == JOB_DONE && end.result == EXIT_SUCCESS);
  assert_string_equal(account, expected);
}

static void each_attempt_finds_memory_as_it_was(void **state) {
  assert_plan_gives("sfescs", "+-++-+");
}

static void what_cannot_be_undone_costs_a_child(void **state) {
  assert_plan_gives("shs", "+-|+");
  assert_plan_gives("sgs", "++|+");
  assert_plan_gives("sxs", "+|-|+");
}

static void the_series_ends_when_it_is_told_to(void **state) {
  assert_plan_gives("sshssssss", "++-|+++");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_attempt_finds_memory_as_it_was),
      cmocka_unit_test(what_cannot_be_undone_costs_a_child),
      cmocka_unit_test(the_series_ends_when_it_is_told_to),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
