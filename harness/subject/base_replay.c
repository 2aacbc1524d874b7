#include "harness/subject/base_replay.h"

#include <string.h>

typedef struct Request Request;
struct Request {
  Request *next;
  // NULL to set the switches instead.
  const char *sql;
  RunOptions options;
  uint64_t serial;
  SwitchSet mask;
};

struct BaseReplay {
  const SessionOptions *options;
  // NULL until an answer is needed.
  Database *database;
  // What has not been run yet.
  Arena requests;
  Request *oldest;
  Request *newest;
  uint64_t last_serial;
  // The script's latest own statement, and its answer once that has run.
  uint64_t own_serial;
  Arena own_arena;
  const Answer *own_answer;
};

BaseReplay *base_replay_open(Arena *arena, const SessionOptions *options) {
  return arena_copy(arena, &(BaseReplay){options}, sizeof(BaseReplay));
}

void base_replay_close(BaseReplay *base_replay) {
  if (base_replay->database)
    database_close(base_replay->database);
  arena_free(&base_replay->requests);
  arena_free(&base_replay->own_arena);
}

static Request *add_request(BaseReplay *base_replay) {
  if (!base_replay->oldest)
    arena_reset(&base_replay->requests);
  Request *request = NEW(&base_replay->requests, Request);
  *(base_replay->oldest ? &base_replay->newest->next : &base_replay->oldest) = request;
  return base_replay->newest = request;
}

uint64_t base_replay_note_sql(BaseReplay *base_replay, const char *sql, const RunOptions *options) {
  Request *request = add_request(base_replay);
  request->sql = arena_text(&base_replay->requests, sql, strlen(sql));
  request->serial = ++base_replay->last_serial;
  if (!options)
    return request->serial;
  request->options = *options;
  Rows parameters = {options->n_parameters, 1, (Value *)options->parameters};
  if (parameters.width)
    request->options.parameters = rows_copy(&base_replay->requests, parameters).values;
  if (options->is_own) {
    base_replay->own_serial = request->serial;
    base_replay->own_answer = NULL;
  }
  return request->serial;
}

void base_replay_note_switches(BaseReplay *base_replay, SwitchSet mask) {
  add_request(base_replay)->mask = mask;
}

// Returns NULL for a change of switches.
static const Answer *carry_out(BaseReplay *base_replay, Arena *arena, const Request *request) {
  if (!request->sql) {
    const SessionOptions *session = base_replay->options;
    database_set_switches(base_replay->database,
                          engine_translate_switches(session->engine, session->base, request->mask));
    return NULL;
  }
  RunOptions options = request->options;
  Effects ignored = {0};
  options.effects = options.effects ? &ignored : NULL;
  Answer answer = database_run(base_replay->database, arena, request->sql, &options);
  return arena_copy(arena, &answer, sizeof answer);
}

const Answer *base_replay_answer(BaseReplay *base_replay, Arena *arena, uint64_t serial) {
  const SessionOptions *session = base_replay->options;
  if (!base_replay->database)
    base_replay->database = database_open(session->base, session->budget, session->database_file);
  const Answer *wanted = NULL;
  Arena scratch = {0};
  for (; base_replay->oldest && base_replay->oldest->serial <= serial;
       base_replay->oldest = base_replay->oldest->next) {
    const Request *request = base_replay->oldest;
    if (request->sql && request->serial == base_replay->own_serial) {
      arena_reset(&base_replay->own_arena);
      base_replay->own_answer = carry_out(base_replay, &base_replay->own_arena, request);
    } else if (request->serial == serial) {
      wanted = carry_out(base_replay, arena, request);
    } else {
      carry_out(base_replay, &scratch, request);
      arena_reset(&scratch);
    }
  }
  arena_free(&scratch);
  return serial == base_replay->own_serial ? base_replay->own_answer : wanted;
}

Database *base_replay_catch_up(BaseReplay *base_replay) {
  Arena scratch = {0};
  base_replay_answer(base_replay, &scratch, base_replay->last_serial);
  arena_free(&scratch);
  return base_replay->database;
}
