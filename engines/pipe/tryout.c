#include "engines/pipe/tryout.h"

enum { PATIENCE_SECONDS = 10 };

static void note(Tryout *tryout, bool has_replied) {
  const DriverFault *fault = &tryout->client->fault;
  if (!has_replied)
    tryout->fault =
        (DriverFault){arena_format(tryout->arena, "%s", fault->title),
                      arena_format(tryout->arena, "%s", fault->report), fault->is_silence};
}

Tryout tryout_open(Arena *arena, Client *client) {
  Tryout tryout = {client, arena};
  note(&tryout, (channel_is_open(&client->channel) || client_start(client, &(Greeting){0})) &&
                    client_open(client, FUZZING_BUDGET, PATIENCE_SECONDS, &tryout.database));
  return tryout;
}

void tryout_close(Tryout *tryout) {
  if (!tryout->fault.title && channel_is_open(&tryout->client->channel))
    note(tryout, client_close(tryout->client, tryout->database, PATIENCE_SECONDS));
}

// A busy machine must not change what is found, so there is time to spare.
Answer tryout_send(Tryout *tryout, RunRequest request) {
  request.database = tryout->database;
  request.budget = request.budget.steps ? request.budget : SCRIPT_BUDGET;
  request.seconds = request.seconds > 0 ? request.seconds : PATIENCE_SECONDS;
  Answer answer = {0};
  if (!tryout->fault.title)
    note(tryout, client_run(tryout->client, tryout->arena, request, &answer, &tryout->state));
  return tryout->fault.title ? (Answer){STATUS_UNEXPECTED, tryout->fault.title} : answer;
}

Answer tryout_run(Tryout *tryout, const char *lines) {
  Strings statements = split_lines(tryout->arena, arena_format(tryout->arena, "%s", lines));
  Answer answer = {.message = ""};
  for (size_t i = 0; i < statements.n_items && answer.status == STATUS_OK; i++)
    answer = tryout_send(tryout, (RunRequest){.sql = statements.items[i]});
  return answer;
}

Answer tryout_interrupt(Tryout *tryout) {
  enum { STEPS = 20000, SECONDS_TO_STOP = 2 };
  tryout_run(tryout, "CREATE TABLE digits(x)\n"
                     "INSERT INTO digits VALUES (0), (1), (2), (3), (4), (5), (6), (7), (8), (9)");
  Text sources = {.arena = tryout->arena}, sum = {.arena = tryout->arena};
  for (const char *alias = "abcdefghijkl"; *alias; alias++) {
    text_format(&sources, "%sdigits AS %c", sources.length ? ", " : "", *alias);
    text_format(&sum, "%s%c.x", sum.length ? " + " : "", *alias);
  }
  RunRequest request = {.sql = arena_format(tryout->arena, "SELECT 1 FROM %s WHERE %s < 0",
                                            text_string(&sources), text_string(&sum)),
                        .budget = FUZZING_BUDGET,
                        .seconds = SECONDS_TO_STOP};
  request.budget.steps = STEPS;
  return tryout_send(tryout, request);
}

const char *answer_as_text(Arena *arena, const Answer *answer) {
  if (answer->status != STATUS_OK)
    return arena_format(arena, "the error \"%s\"", answer->message);
  Text text = {.arena = arena};
  for (size_t i = 0; i < answer->rows.count; i++)
    text_format(&text, "%s%s", i ? "; " : "", rows_format_row(arena, &answer->rows, i));
  return answer->rows.count ? text_string(&text) : "no rows";
}
