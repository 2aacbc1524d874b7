// Looks at a driver, for recipe/engine.sh.
//
//   pipe-inspect greet COMMAND               prints its SQLITE as a number, its NAME and VERSION
//   pipe-inspect conform COMMAND             prints what it gets wrong, and then exits with 1
//   pipe-inspect survey COMMAND JUDGE NAME   writes its survey. NAME is that of its kind.
//   pipe-inspect library PATH                exits with 0 if library-driver can serve that
#include "engines/pipe/conformance.h"
#include "engines/pipe/core_api.h"
#include "engines/pipe/survey.h"
#include "engines/sqlite/kind.h"
#include "harness/isolate/process.h"

#include <err.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

static void copy_text(char *to, size_t size, const char *text) {
  if (snprintf(to, size, "%s", text) >= (int)size)
    errx(EXIT_REFUSED, "this is longer than %zu bytes: %.100s...", size - 1, text);
}

static void write_survey(Client *client, const Greeting *greeting, const char *judge_library,
                         const char *kind_name) {
  static Arena arena;
  static Survey survey = {SURVEY_MARK};
  const char *error = why_unusable(&arena, client);
  if (error)
    errx(EXIT_REFUSED, "the driver cannot be used; 'planfuzz driver' says more: %s", error);
  Engine *judge = sqlite_load(judge_library, &error);
  if (!judge)
    errx(EXIT_REFUSED, "%s", error);
  copy_text(survey.command, sizeof survey.command, client->command);
  copy_text(survey.judge, sizeof survey.judge, judge_library);
  copy_text(survey.version, sizeof survey.version,
            strcmp(greeting->name, kind_name) == 0
                ? greeting->version
                : arena_format(&arena, "%s %s", greeting->name, greeting->version));
  survey.release = greeting->release;
  survey_engine(&survey, client, judge);
  fwrite(&survey, sizeof survey, 1, stdout);
}

int main(int argc, char **argv) {
  enum { ACTION = 1, COMMAND, JUDGE, KIND_NAME };
  program_invocation_short_name = "planfuzz";
  if (argc <= COMMAND)
    errx(EXIT_REFUSED, "only 'planfuzz' runs this program");
  if (strcmp(argv[ACTION], "library") == 0)
    return core_api_load(&(CoreApi){0}, argv[COMMAND]) ? EXIT_FAILURE : EXIT_SUCCESS;
  static Client client;
  client.command = argv[COMMAND];
  Greeting greeting;
  if (!client_start(&client, &greeting))
    errx(EXIT_REFUSED, "the driver does not answer 'hello 1' on file descriptor 3: %s",
         client.fault.report);
  size_t broken = 0;
  if (strcmp(argv[ACTION], "conform") == 0)
    broken = print_conformance(&client);
  else if (argc > KIND_NAME)
    write_survey(&client, &greeting, argv[JUDGE], argv[KIND_NAME]);
  else
    printf("%d %s %s\n", greeting.release, greeting.name, greeting.version);
  client_stop(&client);
  if (fflush(stdout) != 0 || ferror(stdout))
    err(EXIT_REFUSED, "cannot write");
  return broken ? EXIT_FAILURE : EXIT_SUCCESS;
}
