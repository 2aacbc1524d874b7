// One build of SQLite, behind a table of functions, so that a linked engine and a loaded one look
// alike. There is no global engine: a process may hold several.
#ifndef PLANFUZZ_HARNESS_DRIVER_ENGINE_H
#define PLANFUZZ_HARNESS_DRIVER_ENGINE_H

#include "grammar/tree/dialect.h"

#include <stddef.h>
#include <stdint.h>

typedef struct Engine Engine;

// One optimisation that SQLITE_TESTCTRL_OPTIMIZATIONS can turn off. The bits differ between
// releases, so an engine's build reads them from its source and exports
//   const EngineSwitch planfuzz_switches[] = {{"QueryFlattener", 0x1}, ..., {0, 0}};
// with only single-bit masks. An engine without that symbol gets switches named by their masks.
typedef struct {
  const char *name;
  uint32_t mask;
} EngineSwitch;

// Whose code is running, so that a crash or a hang is put down to the right party.
typedef enum { RUNNER_PLANFUZZ, RUNNER_ENGINE, RUNNER_SECOND_ENGINE } Runner;

typedef struct {
  // Goes up with each piece of SQL that an engine is sent.
  volatile uint64_t heartbeat;
  // Goes up as a statement spends its budget of steps.
  volatile uint64_t ticks;
  volatile Runner runner;
} Activity;

// Has all engines of this process keep `activity` current. It may be in shared memory.
void engines_report_to(Activity *activity);

// How many databases of this process have been closed with memory still in use.
size_t engines_count_leftovers(void);

// The environment variable that lists, one to a line, the extensions that every database loads.
// That way each worker and trial of a command has the same ones.
#define EXTENSIONS_VARIABLE "PLANFUZZ_EXTENSIONS"

// The SQLite that this executable was linked with.
Engine *engine_linked(void);
// Loads a shared library for the rest of the process's life. On failure, returns NULL and
// sets `*error`.
Engine *engine_load(const char *path, const char **error);

// As clang's pc-table has it.
typedef struct {
  uintptr_t address;
  uintptr_t flags;
} EdgePlace;

typedef struct {
  uint8_t *counters;
  const EdgePlace *places;
  size_t count;
  // Where the library was loaded.
  uintptr_t origin;
} EngineEdges;

// Of an engine from engine_load. The count is 0 unless planfuzz built it with counters.
EngineEdges engine_edges(const Engine *engine);

// From now on it shows as RUNNER_SECOND_ENGINE.
void engine_make_second(Engine *engine);

// Such as "3.41.1".
const char *engine_version(const Engine *engine);
// The date and hash of its check-in.
const char *engine_source_id(const Engine *engine);
// Its version as a number, for comparing releases: 3.41.1 is 3041001.
int engine_release(const Engine *engine);
Dialect engine_dialect(const Engine *engine);
// Ends with a NULL name.
const EngineSwitch *engine_switches(const Engine *engine);
// 0 if it has no switch of that name.
uint32_t engine_switch_mask(const Engine *engine, const char *name);
// The mask that turns off in `to` what `mask` turns off in `from`.
uint32_t engine_translate_switches(const Engine *from, const Engine *to, uint32_t mask);

#endif
