#include "engines/pipe/client.h"

#include "engines/pipe/death.h"
#include "engines/pipe/protocol.h"
#include "engines/sqlite/driver/error_classes.h"

#include <math.h>
#include <sqlite3.h>
#include <stdio.h>

enum { SHORT_LINE_BYTES = 64 << 10, SHOWN_BYTES = 200 };

// ---- Faults ----

static bool note_fault(Client *client, const char *title, const char *detail) {
  const char *log = client->channel.log;
  client->fault = (DriverFault){title, arena_format(&client->scratch, "%s\n%s%s%s", title, detail,
                                                    *log ? "The driver printed:\n" : "", log)};
  return false;
}

// The title leaves the line out, so that it stays the same as a case is reduced.
static bool refuse(Client *client, const char *what, const char *line) {
  Arena *scratch = &client->scratch;
  const char *detail = line ? arena_format(scratch, "The line starts: %s\n", line) : "";
  client_stop(client);
  return note_fault(client, arena_format(scratch, "the driver sends %s", what), detail);
}

// One line of a reply, with its start as it was before it was cut into words.
typedef struct {
  char *rest;
  char start[SHOWN_BYTES + 1];
} Line;

static bool receive(Client *client, Patience patience, Line *line) {
  Channel *channel = &client->channel;
  Heard heard = channel_receive(channel, patience, &line->rest);
  if (heard == HEARD_LINE) {
    *(char *)mempcpy(line->start, line->rest, strnlen(line->rest, SHOWN_BYTES)) = '\0';
    return true;
  }
  if (heard == HEARD_JUNK)
    return refuse(client, "a line that is too long, or is no text", NULL);
  bool has_exited = heard == HEARD_END && channel_awaits_exit(channel);
  int status = channel_close(channel);
  note_fault(client,
             has_exited           ? death_title(&client->scratch, channel->log, status)
             : heard == HEARD_END ? "the driver closes its end of the replies"
                                  : "the driver does not reply",
             "");
  client->fault.is_silence = heard == HEARD_NOTHING;
  return false;
}

static bool ends_reply(Client *client, const Line *line) {
  if (line->rest)
    return refuse(client, "a line with too many words", line->start);
  return !channel_has_more(&client->channel) || refuse(client, "more than one reply", NULL);
}

// ---- Requests without rows ----

static Text begin_request(Client *client, const char *verb, int64_t number) {
  arena_reset(&client->scratch);
  Text request = {.arena = &client->scratch};
  text_add(&request, verb);
  write_number_word(&request, number);
  return request;
}

static void send_request(Client *client, Text *request) {
  text_add(request, "\n");
  channel_send(&client->channel, request);
}

static bool read_name(const char *word, char *name, size_t size) {
  snprintf(name, size, "%s", word ? word : "");
  for (const char *c = name; *c; c++) {
    if (*c <= ' ' || *c > '~')
      return false;
  }
  return *name;
}

bool client_start(Client *client, Greeting *greeting) {
  enum { START_SECONDS = 30 };
  client_stop(client);
  channel_open(&client->channel, client->command);
  client->starts++;
  Text request = begin_request(client, "hello", PROTOCOL_VERSION);
  send_request(client, &request);
  Line line;
  if (!receive(client, (Patience){START_SECONDS, SHORT_LINE_BYTES}, &line))
    return false;
  int64_t version = 0;
  if (strcmp(next_word(&line.rest), "ready") != 0 ||
      !read_number_word(next_word(&line.rest), &version))
    return refuse(client, "something else than 'ready 1 SQLITE NAME VERSION'", line.start);
  if (version != PROTOCOL_VERSION)
    return refuse(client, "another version of the protocol than 1", line.start);
  const char *release = next_word(&line.rest);
  if (!release || !version_parse(release, 0, &greeting->release))
    return refuse(client, "no release of SQLite, such as 3.50.4, after 'ready 1'", line.start);
  if (!read_name(next_word(&line.rest), greeting->name, sizeof greeting->name) ||
      !read_name(next_word(&line.rest), greeting->version, sizeof greeting->version))
    return refuse(client, "no NAME and VERSION of printable ASCII in 'ready'", line.start);
  return ends_reply(client, &line);
}

void client_stop(Client *client) {
  channel_close(&client->channel);
}

static bool await_ok(Client *client, Text *request, double seconds) {
  send_request(client, request);
  Line line;
  if (!receive(client, (Patience){seconds, SHORT_LINE_BYTES}, &line))
    return false;
  return strcmp(next_word(&line.rest), "ok") == 0
             ? ends_reply(client, &line)
             : refuse(client, "something else than 'ok' for 'open' or 'close'", line.start);
}

bool client_open(Client *client, Budget budget, double seconds, int64_t *database) {
  Text request = begin_request(client, "open", *database = ++client->databases_opened);
  write_number_word(&request, (int64_t)budget.value_bytes);
  return await_ok(client, &request, seconds);
}

bool client_close(Client *client, int64_t database, double seconds) {
  Text request = begin_request(client, "close", database);
  return await_ok(client, &request, seconds);
}

// ---- Running a statement ----

// An explorer's queries get little, since many never end. Any other statement gets enough for a
// busy machine, since a case may not replay once a write was cut short, but less than the watchdog
// allows.
double seconds_for_steps(uint64_t steps) {
  enum { STEPS_IN_A_SECOND = 500000, MOST_SECONDS = 8 };
  const double seconds_to_explore = 0.01;
  return steps <= EXPLORING_BUDGET.query_steps
             ? seconds_to_explore
             : fmin(MOST_SECONDS, (double)steps / STEPS_IN_A_SECOND);
}

static size_t most_bytes(Budget budget) {
  return budget.memory_bytes / 8;
}

static void send_run(Client *client, const RunRequest *run) {
  Text request = begin_request(client, "run", run->database);
  write_number_word(&request, (int64_t)run->budget.steps);
  write_number_word(&request, llround(1000 * seconds_for_steps(run->budget.steps)));
  write_number_word(&request, (int64_t)run->budget.result_values);
  write_number_word(&request, (int64_t)most_bytes(run->budget));
  Value sql = value_of_text(run->sql);
  write_value_word(&request, &sql);
  FOR_EACH(parameter, run->parameters.values, run->parameters.width) {
    write_value_word(&request, parameter);
  }
  send_request(client, &request);
}

// The rows of a reply so far.
typedef struct {
  Value *values;
  size_t n_values;
  size_t width;
  size_t bytes;
} Received;

static bool is_past(const Received *rows, Budget budget, size_t factor) {
  return rows->n_values > factor * budget.result_values ||
         rows->bytes > factor * most_bytes(budget);
}

static bool read_row(Client *client, Arena *arena, Line *line, Received *rows) {
  size_t before = rows->n_values;
  while (line->rest) {
    Value value;
    if (!read_value_word(arena, next_word(&line->rest), &value))
      return refuse(client, "a malformed value, or NaN", line->start);
    rows->bytes += value.type == VALUE_TEXT || value.type == VALUE_BLOB ? value.length : 0;
    PUSH(arena, rows, values, value);
  }
  rows->width = rows->width ? rows->width : rows->n_values;
  return (rows->width && rows->n_values - before == rows->width) ||
         refuse(client, "rows of different widths, or of none", line->start);
}

static bool read_state(Client *client, Line *line, Answer *answer, ConnectionState *state) {
  int64_t in_transaction = 0, steps = 0;
  int64_t *numbers[] = {&in_transaction, &state->changes, &state->total_changes, &state->last_rowid,
                        &steps};
  bool are_numbers = true;
  for (size_t i = 0; i < COUNT_OF(numbers); i++)
    are_numbers &= read_number_word(next_word(&line->rest), numbers[i]);
  if (!are_numbers || (uint64_t)in_transaction > 1 || steps < 0)
    return refuse(client, "a STATE that is not the five numbers", line->start);
  state->in_transaction = in_transaction;
  answer->steps = (uint64_t)steps;
  return ends_reply(client, line);
}

static bool read_done(Client *client, Line *line, const Received *rows, Answer *answer) {
  int64_t width = 0;
  if (!read_number_word(next_word(&line->rest), &width) || (uint64_t)width > INT16_MAX ||
      (rows->width && (size_t)width != rows->width))
    return refuse(client, "a number of COLUMNS that is not that of its rows", line->start);
  *answer = (Answer){
      .message = "",
      .rows = {(size_t)width, rows->width ? rows->n_values / rows->width : 0, rows->values}};
  return true;
}

static Answer answer_of_error(ErrorClass error_class, const char *message) {
  static const Answer answers[CLASS_COUNT] = {
      [CLASS_SYNTAX] = {STATUS_SYNTAX_ERROR},
      [CLASS_REJECTED] = {STATUS_REJECTED},
      [CLASS_UNSUPPORTED] = {STATUS_REJECTED, .is_unsupported = true},
      [CLASS_CONSTRAINT] = {STATUS_FAILED, .breaks_constraint = true},
      [CLASS_MISMATCH] = {STATUS_FAILED, .breaks_constraint = true, .error_kind = ERROR_MISMATCH},
      [CLASS_FAILED] = {STATUS_FAILED},
      [CLASS_DENIED] = {STATUS_FAILED, .error_kind = ERROR_DENIED},
      [CLASS_LIMIT] = {STATUS_OVER_BUDGET, .is_past_sql_limit = true},
      [CLASS_BUDGET] = {STATUS_OVER_BUDGET},
      [CLASS_INTERNAL] = {STATUS_UNEXPECTED}};
  Answer answer = answers[error_class];
  answer.message = message;
  if (error_class == CLASS_FAILED || error_class == CLASS_CONSTRAINT)
    answer.error_kind =
        kind_of_error(error_class == CLASS_FAILED ? SQLITE_ERROR : SQLITE_CONSTRAINT, message);
  return answer;
}

static bool give_up(Client *client) {
  client_stop(client);
  note_fault(client, "the driver cannot stop the statement", "");
  client->fault.is_silence = true;
  return false;
}

static bool read_error(Client *client, Arena *arena, Line *line, Answer *answer) {
  const char *name = next_word(&line->rest);
  ErrorClass error_class = name ? class_named(name) : CLASS_COUNT;
  Value message;
  if (error_class == CLASS_COUNT)
    return refuse(client, "an error of an unknown CLASS", line->start);
  if (error_class == CLASS_ABANDONED)
    return give_up(client);
  if (!read_value_word(arena, next_word(&line->rest), &message) || message.type != VALUE_TEXT)
    return refuse(client, "a MESSAGE that is no text value", line->start);
  *answer = answer_of_error(error_class, message.bytes);
  return true;
}

bool client_run(Client *client, Arena *arena, RunRequest request, Answer *answer,
                ConnectionState *state) {
  // An answer may be this many times the limits before it counts as a flood.
  enum { FLOOD = 2, DIGITS_IN_A_BYTE = 2 };
  Budget budget = request.budget;
  Patience patience = {request.seconds,
                       most_bytes(budget) * FLOOD * DIGITS_IN_A_BYTE + SHORT_LINE_BYTES};
  send_run(client, &request);
  Received rows = {0};
  for (Line line; receive(client, patience, &line);) {
    const char *word = next_word(&line.rest);
    if (strcmp(word, "error") == 0)
      return read_error(client, arena, &line, answer) && read_state(client, &line, answer, state);
    if (strcmp(word, "done") == 0) {
      bool is_sound =
          read_done(client, &line, &rows, answer) && read_state(client, &line, answer, state);
      if (is_past(&rows, budget, 1))
        *answer = answer_of_error(CLASS_BUDGET, "the result is too big");
      return is_sound;
    }
    if (strcmp(word, "row") != 0)
      return refuse(client, "a line that is not 'row', 'done' or 'error'", line.start);
    if (!read_row(client, arena, &line, &rows))
      return false;
    if (is_past(&rows, budget, FLOOD))
      return refuse(client, "far more rows than the limits allow", NULL);
  }
  return false;
}
