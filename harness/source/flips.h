// The flip build of an engine, in which any condition can be watched or forced while it runs.
//
// scripts/add_flips.c makes it. A site is a comparison or a case of a switch, and has two branches:
// 2 * site for false, and 2 * site + 1 for true. To flip a branch is to take the site's other one
// each time that it would have been taken, which forces the condition to one value.
//
// A flipped engine may do anything. Flip only in a job (harness/isolate/job.h) whose parent has
// called flips_confine. A process controls one flip build.
#ifndef PLANFUZZ_HARNESS_SOURCE_FLIPS_H
#define PLANFUZZ_HARNESS_SOURCE_FLIPS_H

#include "harness/driver/database.h"

typedef uint32_t Branch;
#define NO_BRANCH UINT32_MAX

typedef struct {
  Branch *items;
  size_t n_items;
} Branches;

static inline size_t site_of(Branch branch) {
  return branch / 2;
}

// One piece of SQL on its way to the engine.
typedef struct Send {
  Database *database;
  Arena *arena;
  const char *sql;
  const RunOptions *options;
} Send;

// What a comparison has compared. One with zero, or of pointers, has none.
enum { NO_OPERANDS, OPERANDS_ARE_INTEGERS, OPERANDS_ARE_REALS };
typedef struct {
  uint64_t kind;
  union {
    uint64_t integers[2];
    double reals[2];
  };
} Operands;

// What to do while the engine runs it.
typedef struct Flips {
  Branch flipped;
  // Optional: a flag for each branch, which is set when its condition comes out that way.
  bool *reached;
  // How many conditions the engine may evaluate, which counts down. At 0 the attempt fails
  // (series.h). That ends the loops which a flip makes, and at the same point on any machine.
  uint64_t budget;
  // Optional, with `reached`: gets the operands with which each flag is set, if there are any.
  void (*compared)(size_t site, const Operands *operands, void *context);
  void *context;
} Flips;

#define NO_FLIPS ((Flips){NO_BRANCH, NULL, UINT64_MAX})

Answer flips_run(const Send *send, Flips *flips);
// For a driver's `run_flipped`: fills in `reached`, which must be there, and calls `compared`.
void flips_note_branch(const Flips *flips, Branch branch, const Operands *operands);

// Takes the place of database_run, and gets its answer from flips_run.
typedef Answer SendHandler(const Send *send, void *context);

// `engine` must have been loaded from `library`. Returns false if that is no flip build.
bool flips_attach(Engine *engine, const char *library);
// As confine_process (confine.h), but the engines can still open databases. The second is optional.
// It does nothing where the flipped code runs in another process.
bool flips_confine(Engine *engine, Engine *reference);
// From now on, all SQL for that engine goes to the handler. With NULL, it just runs.
void flips_handle_sends(SendHandler *handler, void *context);

#endif
