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
static Answer (*run_flipped)(const Send *send, Flips *flips);

void flips_note_branch(const Flips *flips, Branch branch, const Operands *operands) {
  if (flips->compared && operands->kind != NO_OPERANDS && !flips->reached[branch])
    flips->compared(site_of(branch), operands, flips->context);
  flips->reached[branch] = true;
}

static Branch take_branch(Branch branch) {
  if (current.reached) {
    flips_note_branch(&current, branch, latest_operands);
    latest_operands->kind = NO_OPERANDS;
  }
  if (!current.budget--)
    attempt_end(false);
  return branch ^ (branch == current.flipped);
}

static Answer run_in_process(const Send *send, Flips *flips) {
  current = *flips;
  latest_operands->kind = NO_OPERANDS;
  Answer answer = own_driver->run(send->database, send->arena, send->sql, send->options);
  *flips = current;
  current = NO_FLIPS;
  return answer;
}

Answer flips_run(const Send *send, Flips *flips) {
  SendHandler *handler = send_handler;
  // What the driver sends by itself meanwhile is part of this SQL.
  send_handler = NULL;
  Answer answer = run_flipped(send, flips);
  send_handler = handler;
  return answer;
}

static Answer divert(Database *database, Arena *arena, const char *sql, const RunOptions *options) {
  return send_handler ? send_handler(&(Send){database, arena, sql, options}, send_context)
                      : own_driver->run(database, arena, sql, options);
}

static bool set_hook(const char *library) {
  void *loaded = dlopen(library, RTLD_NOW | RTLD_NOLOAD);
  Hook **hook = loaded ? dlsym(loaded, "planfuzz_flip_hook") : NULL;
  Operands **operands = hook ? dlsym(loaded, "planfuzz_flip_compared") : NULL;
  if (!operands)
    return false;
  latest_operands = *operands;
  *hook = take_branch;
  return true;
}

bool flips_attach(Engine *engine, const char *library) {
  if (!engine->driver->run_flipped && !set_hook(library))
    return false;
  own_driver = engine->driver;
  run_flipped = own_driver->run_flipped ? own_driver->run_flipped : run_in_process;
  diverted_driver = *own_driver;
  diverted_driver.run = divert;
  engine->driver = &diverted_driver;
  return true;
}

// A confined process can open no file. So a database that is never closed holds each extension.
bool flips_confine(Engine *engine, Engine *reference) {
  if (engine->facts.is_remote)
    return true;
  Engine *engines[] = {engine, reference};
  for (size_t i = 0; getenv(EXTENSIONS_VARIABLE) && i < COUNT_OF(engines) && engines[i]; i++)
    database_open(engines[i], FUZZING_BUDGET, NULL);
  return confine_process();
}

void flips_handle_sends(SendHandler *handler, void *context) {
  send_handler = handler;
  send_context = context;
}
