#include "harness/source/flips.h"

#include "harness/driver/driver.h"
#include "harness/isolate/confine.h"
#include "harness/isolate/series.h"

#include <dlfcn.h>
#include <stdlib.h>

typedef Branch Hook(Branch branch);

// Neither the hook nor a driver's `run` takes a context.
static Flips current = {NO_BRANCH, NULL, UINT64_MAX};
static const Driver *own_driver;
static Driver diverted_driver;
static SendHandler *send_handler;
static void *send_context;
static Operands *latest_operands;

static void report_operands(Branch branch) {
  if (latest_operands->kind != NO_OPERANDS && !current.reached[branch])
    current.compared(site_of(branch), latest_operands, current.context);
  latest_operands->kind = NO_OPERANDS;
}

static Branch take_branch(Branch branch) {
  if (current.compared)
    report_operands(branch);
  if (current.reached)
    current.reached[branch] = true;
  if (!current.budget--)
    attempt_end(false);
  return branch ^ (branch == current.flipped);
}

Answer flips_run(const Send *send, Flips *flips) {
  SendHandler *handler = send_handler;
  // What the driver sends by itself meanwhile is part of this SQL.
  send_handler = NULL;
  current = *flips;
  latest_operands->kind = NO_OPERANDS;
  Answer answer = own_driver->run(send->database, send->arena, send->sql, send->options);
  *flips = current;
  current = NO_FLIPS;
  send_handler = handler;
  return answer;
}

static Answer divert(Database *database, Arena *arena, const char *sql, const RunOptions *options) {
  return send_handler ? send_handler(&(Send){database, arena, sql, options}, send_context)
                      : own_driver->run(database, arena, sql, options);
}

bool flips_attach(Engine *engine, const char *library) {
  void *loaded = dlopen(library, RTLD_NOW | RTLD_NOLOAD);
  Hook **hook = loaded ? dlsym(loaded, "planfuzz_flip_hook") : NULL;
  Operands **operands = hook ? dlsym(loaded, "planfuzz_flip_compared") : NULL;
  if (!operands)
    return false;
  latest_operands = *operands;
  *hook = take_branch;
  own_driver = engine->driver;
  diverted_driver = *own_driver;
  diverted_driver.run = divert;
  engine->driver = &diverted_driver;
  return true;
}

// A confined process can open no file. So a database that is never closed holds each extension.
bool flips_confine(Engine *engine, Engine *reference) {
  Engine *engines[] = {engine, reference};
  for (size_t i = 0; getenv(EXTENSIONS_VARIABLE) && i < COUNT_OF(engines) && engines[i]; i++)
    database_open(engines[i], FUZZING_BUDGET, NULL);
  return confine_process();
}

void flips_handle_sends(SendHandler *handler, void *context) {
  send_handler = handler;
  send_context = context;
}
