// The loop over requests.
#include "backend.h"

#include <access/xact.h>
#include <catalog/namespace.h>
#include <catalog/objectaccess.h>
#include <catalog/pg_proc.h>
#include <commands/prepare.h>
#include <executor/spi.h>
#include <miscadmin.h>
#include <unistd.h>
#include <utils/guc.h>
#include <utils/inval.h>
#include <utils/lsyscache.h>
#include <utils/memutils.h>

enum { MOST_TOUCHED = 64 };

// For what lasts until the reply has gone.
static MemoryContext request_memory;
static StringInfoData reply, rows;
// Names and values in turn.
static List *settings;
static Oid touched[MOST_TOUCHED];
// It is past the array's end if there were more.
static int n_touched;
static bool has_called_volatile;

// Cuts the next field off, and takes its escapes out.
static char *take_field(char **rest) {
  char *field = *rest ? strsep(rest, "\t\n") : "", *out = field;
  for (const char *in = field; *in; in++, out++) {
    bool is_escape = *in == '\\' && in[1];
    in += is_escape;
    *out = (char)(is_escape && *in == 't' ? '\t' : is_escape && *in == 'n' ? '\n' : *in);
  }
  if (*out)
    *out = '\0';
  return field;
}

static uint64 take_number(char **rest) {
  return strtoull(take_field(rest), NULL, 10);
}

// ---- One statement ----

static void note_touched(Datum unused, Oid relation) {
  for (int i = 0; i < n_touched && i < MOST_TOUCHED; i++) {
    if (touched[i] == relation)
      return;
  }
  if (n_touched < MOST_TOUCHED)
    touched[n_touched] = relation;
  n_touched += n_touched <= MOST_TOUCHED;
}

static void note_call(ObjectAccessType access, Oid class, Oid object, int part, void *unused) {
  bool is_volatile =
      access == OAT_FUNCTION_EXECUTE && func_volatile(object) == PROVOLATILE_VOLATILE;
  // A flip might get past the check of privileges. Whatever reaches a file is volatile.
  if (is_volatile && is_fork)
    ereport(ERROR, errcode(ERRCODE_INSUFFICIENT_PRIVILEGE),
            errmsg("planfuzz calls no volatile function in a fork"));
  has_called_volatile |= is_volatile;
}

static void add_touched(bool is_everything) {
  List *names = is_everything || n_touched > MOST_TOUCHED ? list_make1(EVERY_RELATION) : NIL;
  for (int i = 0; i < n_touched && i < MOST_TOUCHED; i++) {
    char kind = get_rel_relkind(touched[i]);
    if (kind && kind != RELKIND_INDEX && kind != RELKIND_PARTITIONED_INDEX &&
        kind != RELKIND_TOASTVALUE)
      names = lappend(names, get_rel_name(touched[i]));
  }
  appendStringInfo(&reply, "\t%d", list_length(names));
  for (int i = 0; i < list_length(names); i++)
    add_field(&reply, list_nth(names, i));
}

static void set_option(const char *name, const char *value, GucAction action) {
  set_config_option(name, value, PGC_USERSET, PGC_S_SESSION, action, true, ERROR, false);
}

static void begin_reply(char letter) {
  resetStringInfo(&reply);
  appendStringInfo(&reply, "%c\t" UINT64_FORMAT "\t" UINT64_FORMAT "\t%u", letter, steps_taken(),
                   plan_shape(), avoidable_nodes());
}

// pg_dump empties the search path, and qualifies its names. What follows the dump does not.
static void execute(const char *sql, uint64 most_values) {
  const char *path_before = pstrdup(namespace_search_path);
  int level = NewGUCNestLevel();
  for (int i = 0; i + 1 < list_length(settings); i += 2)
    set_option(list_nth(settings, i), list_nth(settings, i + 1), GUC_ACTION_SAVE);
  n_touched = 0;
  has_called_volatile = false;
  SPI_connect();
  int result =
      SPI_execute_extended(sql, &(SPIExecuteOptions){.dest = row_receiver(&rows, most_values)});
  uint64 processed = SPI_processed;
  SPI_finish();
  if (result < 0)
    ereport(ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
            errmsg("planfuzz cannot run this statement: %s", SPI_result_code_string(result)));
  AtEOXact_GUC(true, level);
  if (!*namespace_search_path)
    set_option("search_path", "\"$user\", public", GUC_ACTION_SET);
  CommandCounterIncrement();
  begin_reply(REPLY_DONE);
  appendStringInfo(&reply, "\t%d\t%d\t" UINT64_FORMAT,
                   TransactionIdIsValid(GetCurrentTransactionIdIfAny()), has_called_volatile,
                   processed);
  add_touched(strcmp(path_before, namespace_search_path) != 0);
  appendBinaryStringInfo(&reply, rows.data, rows.len);
}

static void reply_with_error(void) {
  MemoryContextSwitchTo(request_memory);
  const ErrorData *error = CopyErrorData();
  FlushErrorState();
  budget_end();
  RollbackAndReleaseCurrentSubTransaction();
  begin_reply(REPLY_ERROR);
  add_field(&reply, unpack_sql_state(error->sqlerrcode));
  add_field(&reply, error->message ? error->message : "");
}

static void run(char *fields) {
  uint64 most_steps = take_number(&fields), most_values = take_number(&fields);
  uint64 most_milliseconds = take_number(&fields);
  const char *sql = take_field(&fields);
  BeginInternalSubTransaction(NULL);
  MemoryContextSwitchTo(request_memory);
  budget_begin(most_steps, most_milliseconds);
  PG_TRY();
  {
    execute(sql, most_values);
    budget_end();
    ReleaseCurrentSubTransaction();
  }
  PG_CATCH();
  { reply_with_error(); }
  PG_END_TRY();
  edges_publish();
}

// ---- Requests ----

static void take_settings(char *fields) {
  list_free_deep(settings);
  settings = NIL;
  MemoryContextSwitchTo(TopMemoryContext);
  while (fields && *fields)
    settings = lappend(settings, pstrdup(take_field(&fields)));
}

// No rollback takes back a prepared statement, so those go when the case does.
static void end_levels(char *fields, void (*end_one)(void)) {
  for (uint64 left = take_number(&fields); left; left--)
    end_one();
  if (!IsSubTransaction())
    DropAllPreparedStatements();
}

static void take_flip(char *fields) {
  uint64 branch = take_number(&fields), most_conditions = take_number(&fields);
  flips_begin((uint32)branch, most_conditions, take_number(&fields));
}

// It leaves `reply` empty for a request that has none.
static void answer(char *request) {
  resetStringInfo(&reply);
  switch (*take_field(&request)) {
  case REQUEST_PUSH: BeginInternalSubTransaction(NULL); break;
  case REQUEST_COMMIT: end_levels(request, ReleaseCurrentSubTransaction); break;
  case REQUEST_ABORT: end_levels(request, RollbackAndReleaseCurrentSubTransaction); break;
  case REQUEST_SETTINGS: take_settings(request); break;
  case REQUEST_FLIP: take_flip(request); break;
  case REQUEST_RUN: run(request); break;
  case REQUEST_BRANCHES:
    appendStringInfoChar(&reply, REPLY_DONE);
    flips_end(&reply);
    break;
  case REQUEST_FORK: appendStringInfoChar(&reply, fork_backend()); break;
  default: appendStringInfoChar(&reply, REPLY_DONE); break;
  }
}

void send_bytes(const char *bytes, size_t count) {
  for (ssize_t sent = 0; count; bytes += sent, count -= (size_t)sent) {
    if ((sent = write(BACKEND_REPLIES, bytes, count)) < 0)
      _exit(EXIT_FAILURE);
  }
}

static void send_reply(void) {
  if (!reply.len)
    return;
  appendStringInfoChar(&reply, '\n');
  send_bytes(reply.data, (size_t)reply.len);
}

// The first temporary table is slow to make, and a rollback would take its schema with it.
static void prepare_temporary_schema(void) {
  SPI_connect();
  SPI_execute("CREATE TEMP TABLE first(); DROP TABLE first", false, 0);
  SPI_finish();
}

PG_FUNCTION_INFO_V1(planfuzz_serve);
Datum planfuzz_serve(PG_FUNCTION_ARGS) {
  request_memory = AllocSetContextCreate(TopMemoryContext, "planfuzz", ALLOCSET_DEFAULT_SIZES);
  // Some releases forget this for a lone backend, and then do not guard its stack.
  set_stack_base();
  prepare_temporary_schema();
  MemoryContextSwitchTo(TopMemoryContext);
  initStringInfo(&reply);
  initStringInfo(&rows);
  CacheRegisterRelcacheCallback(note_touched, 0);
  object_access_hook = note_call;
  budget_install();
  confine_scripts();
  flips_install();
  appendStringInfo(&reply, "%c\t%d", REPLY_DONE, getpid());
  add_field(&reply, edges_open());
  char *request = NULL;
  size_t capacity = 0;
  for (send_reply(); getline(&request, &capacity, stdin) > 0; send_reply()) {
    MemoryContextSwitchTo(TopMemoryContext);
    MemoryContextReset(request_memory);
    answer(request);
  }
  _exit(EXIT_SUCCESS);
}
