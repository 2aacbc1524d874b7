// Jobs in a child: results, messages, deaths and the watchdog.
#include "harness/isolate/job.h"
#include "tests/unit/support.h"

#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LARGE_BYTES = 3 << 20 };

static int send_two(JobChild *child) {
  job_send(child, "first", 5);
  job_send(child, memset(arena_alloc(child->arena, LARGE_BYTES), 'x', LARGE_BYTES), LARGE_BYTES);
  return 7;
}

static void add_length(Bytes message, void *total) {
  *(size_t *)total += strlen((const char *)message.data);
}

static void messages_and_the_result_come_back_whole(void **state) {
  size_t total = 0;
  JobEnd end = job_run((Job){send_two, &total, .listen = add_length});
  assert_int_equal(end.how, JOB_DONE);
  assert_int_equal(end.result, 7);
  assert_int_equal(total, 5 + LARGE_BYTES);
}

// Counts the jobs of its process, and dies of a request that is not empty.
static int count_or_die(JobChild *child) {
  static int jobs;
  *child->statement = child->request.size;
  if (child->request.size)
    raise(SIGUSR1);
  return ++jobs;
}

static JobEnd ask(JobServer *server, const char *request) {
  job_begin(server, (Bytes){(uint8_t *)request, strlen(request)});
  return job_finish(server);
}

static void a_server_keeps_its_child_until_that_dies(void **state) {
  JobServer server = {{count_or_die}};
  assert_int_equal(ask(&server, "").result, 1);
  assert_int_equal(ask(&server, "").result, 2);
  JobEnd end = ask(&server, "die");
  assert_int_equal(end.how, JOB_DIED);
  assert_int_equal(end.child.signal, SIGUSR1);
  assert_int_equal(end.statement, 3);
  assert_int_equal(ask(&server, "").result, 1);
  job_server_stop(&server);
}

static int sleep_for_ever(JobChild *child) {
  for (;;)
    pause();
}

static int spin_for_ever(JobChild *child) {
  for (;;)
    ++*child->statement;
}

static void leave_with_a_word(int signal) {
  _exit(42);
}

static void a_child_that_spins_or_sleeps_hangs(void **state) {
  TimeLimits limits = {0.02, .times_own_code = true};
  assert_int_equal(job_run((Job){spin_for_ever, .limits = limits}).how, JOB_HUNG);
  assert_int_equal(job_run((Job){sleep_for_ever, .limits = limits}).how, JOB_HUNG);
  limits.hang_s = 0.3;
  JobEnd end = job_run((Job){sleep_for_ever, .limits = limits, .on_hang = leave_with_a_word});
  assert_int_equal(end.how, JOB_HUNG);
  assert_true(end.was_asleep);
  assert_int_equal(end.child.status, 42);
}

enum { HOUR = 3600 };

// This process stands for the watched one. It has had next to none of the hour, but wants to run.
static void waiting_for_a_core_is_no_hang(void **state) {
  Activity activity = {.runner = RUNNER_ENGINE};
  Watchdog watchdog = watchdog_start(getpid(), &activity, (TimeLimits){0.5 * HOUR});
  assert_int_equal(watchdog_check(&watchdog, HOUR), WATCHDOG_QUIET);
}

static void only_silence_in_an_engine_is_a_hang(void **state) {
  JobServer sleeper = {{sleep_for_ever}};
  job_begin(&sleeper, (Bytes){0});
  assert_int_equal(kill(sleeper.pid, SIGSTOP), 0);
  assert_int_equal(waitpid(sleeper.pid, NULL, WUNTRACED), sleeper.pid);
  Activity activity = {0};
  Watchdog watchdog = watchdog_start(sleeper.pid, &activity, (TimeLimits){1.5 * HOUR});
  for (int i = 0; i < 3; i++)
    assert_int_equal(watchdog_check(&watchdog, HOUR), WATCHDOG_QUIET);
  activity.runner = RUNNER_ENGINE;
  assert_int_equal(watchdog_check(&watchdog, HOUR), WATCHDOG_QUIET);
  activity.heartbeat++;
  assert_int_equal(watchdog_check(&watchdog, HOUR), WATCHDOG_QUIET);
  assert_int_equal(watchdog_check(&watchdog, HOUR), WATCHDOG_QUIET);
  activity.ticks++;
  assert_int_equal(watchdog_check(&watchdog, HOUR), WATCHDOG_HUNG);

  watchdog = watchdog_start(sleeper.pid, &activity, (TimeLimits){3 * HOUR, 1.5 * HOUR, true});
  assert_int_equal(watchdog_check(&watchdog, 2 * HOUR), WATCHDOG_QUIET);
  activity.ticks++;
  assert_int_equal(watchdog_check(&watchdog, 2 * HOUR), WATCHDOG_TOO_SLOW);
  job_server_stop(&sleeper);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(messages_and_the_result_come_back_whole),
      cmocka_unit_test(a_server_keeps_its_child_until_that_dies),
      cmocka_unit_test(a_child_that_spins_or_sleeps_hangs),
      cmocka_unit_test(waiting_for_a_core_is_no_hang),
      cmocka_unit_test(only_silence_in_an_engine_is_a_hang),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
