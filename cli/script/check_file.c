#include "cli/script/check_file.h"

#include "cli/system/engines.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { DEFAULT_HANG_SECONDS = 120, SECONDS_PER_DAY = 86400 };

static unsigned hang_seconds(void) {
  static const char name[] = "PLANFUZZ_HANG_SECONDS";
  const char *setting = getenv(name);
  unsigned long seconds = setting ? strtoul(setting, NULL, 10) : DEFAULT_HANG_SECONDS;
  if (seconds == 0 || seconds > SECONDS_PER_DAY)
    fail("%s takes a whole number from 1 to %d", name, SECONDS_PER_DAY);
  return (unsigned)seconds;
}

void restart_watchdog(void) {
  alarm(hang_seconds());
}

static void before_sql(const char *sql, void *context) {
  restart_watchdog();
}

const char *cause_of_death(Arena *arena, ChildEnd end) {
  if (end.signal == SIGALRM)
    return arena_format(arena, "SQLite hung: no answer within %u s", hang_seconds());
  if (end.signal)
    return arena_format(arena, "SQLite crashed: %s", strsignal(end.signal));
  return arena_format(arena, "SQLite ended its process with status %d", end.status);
}

bool is_from_fuzzer(const Case *script) {
  for (size_t i = 0; i < script->n_statements; i++) {
    if (script->statements[i]->pick)
      return true;
  }
  return false;
}

SessionOptions child_session_options(const Checker *checker, const Case *script) {
  restart_watchdog();
  return (SessionOptions){.engine = engine_load_or_fail(checker->library),
                          .reference =
                              checker->reference ? engine_load_or_fail(checker->reference) : NULL,
                          .oracles = checker->oracles,
                          .every_variant = true,
                          .budget = is_from_fuzzer(script) ? FUZZING_BUDGET : SCRIPT_BUDGET,
                          .trace = before_sql};
}

const char *version_exclusion(const InputFile *file, int version) {
  if (version < file->directives.min_version)
    return "this SQLite is older than its min-version";
  return version > file->directives.max_version ? "this SQLite is newer than its max-version"
                                                : NULL;
}

typedef struct {
  const Checker *checker;
  const InputFile *file;
  size_t configuration;
  const Case *script;
  // The child writes a line of JSON to this pipe for each statement.
  int records[2];
} Job;

static FileStatement statement_at(const Job *job, size_t index) {
  const InputFile *file = job->file;
  if (!file->script)
    return (FileStatement){{.tree = file->tree->statements[index], .start = {index + 1, 1}}};
  if (index < file->directives.n_settings)
    return (FileStatement){*configured_pragma(file, job->configuration, index)};
  index -= file->directives.n_settings;
  return (FileStatement){file->script->statements[index], file->directives.expectations[index]};
}

static int run_job(void *context) {
  const Job *job = context;
  close(job->records[0]);
  FILE *records = fdopen(job->records[1], "w");
  SessionOptions options = child_session_options(job->checker, job->script);
  Session *session = session_open(&options);
  Arena scratch = {0};
  Case so_far = *job->script;
  bool stopped = false;
  for (size_t i = 0; i < job->script->n_statements && !stopped; i++) {
    FileStatement statement = statement_at(job, i);
    so_far.n_statements = i + 1;
    json_t *record = check_statement(&scratch, session, &statement, &so_far);
    // The write waits for whoever reads the report, such as a pager.
    alarm(0);
    json_dumpf(record, records, JSON_COMPACT);
    fputc('\n', records);
    fflush(records);
    restart_watchdog();
    stopped = is_bad_input(record);
    json_decref(record);
    arena_reset(&scratch);
  }
  session_close(session);
  return EXIT_CLEAN;
}

// Returns how many records there were, and sets `*stopped` if the last one ends the file.
static size_t relay_records(int input, RecordHandler *handle, void *context, bool *stopped) {
  FILE *records = fdopen(input, "r");
  size_t count = 0;
  for (json_t *record = NULL; (record = json_loadf(records, JSON_DISABLE_EOF_CHECK, NULL));) {
    handle(record, context);
    *stopped = is_bad_input(record);
    json_decref(record);
    count++;
  }
  fclose(records);
  return count;
}

void check_file(Arena *arena, const Checker *checker, const InputFile *file, size_t configuration,
                RecordHandler *handle, void *context) {
  Job job = {checker, file, configuration, configured_case(arena, file, configuration)};
  size_t total = job.script->n_statements;
  if (!total)
    return;
  hang_seconds(); // A bad setting must fail here, not look like a crash.
  if (pipe2(job.records, O_CLOEXEC) != 0)
    fail("cannot make a pipe: %s", strerror(errno));
  pid_t child = child_fork(run_job, &job);
  close(job.records[1]);
  bool stopped = false;
  size_t finished = relay_records(job.records[0], handle, context, &stopped);
  ChildEnd end = child_wait(child);
  if (end.status == EXIT_CLEAN && (stopped || finished == total))
    return;
  // A death while the database closes is put down to the last statement.
  FileStatement statement = statement_at(&job, finished < total ? finished : total - 1);
  json_t *record = fatal_statement_record(
      arena, &statement, end.signal == SIGALRM ? "timeout" : "crash", cause_of_death(arena, end));
  handle(record, context);
  json_decref(record);
}

typedef struct {
  Arena *arena;
  Note problem;
} Search;

static void keep_bad_input(json_t *record, void *context) {
  Search *search = context;
  json_int_t line = 0;
  json_int_t column = 0;
  const char *message = NULL;
  if (is_bad_input(record) && json_unpack(record, "{s[{sI sI ss}]}", "failures", "line", &line,
                                          "column", &column, "message", &message) == 0)
    search->problem =
        (Note){{(size_t)line, (size_t)column}, arena_text(search->arena, message, strlen(message))};
}

const char *input_error(Arena *arena, const InputFile *file, const char *library) {
  Search search = {arena};
  check_file(arena, &(Checker){.library = library}, file, 0, keep_bad_input, &search);
  return search.problem.text ? located(arena, file->path, search.problem) : NULL;
}
