#include "harness/subject/base_replay.h"

#include <stdlib.h>
#include <string.h>

typedef struct Order Order;
struct Order {
  Order *next;
  // NULL to set the switches instead.
  const char *sql;
  RunOptions options;
  uint64_t serial;
  SwitchSet mask;
};

struct BaseReplay {
  const Engine *leader;
  Engine *base;
  Budget budget;
  const char *database_file;
  // NULL until an answer is needed.
  Database *database;
  // What has not been run yet.
  Arena orders;
  Order *oldest;
  Order *newest;
  uint64_t last_serial;
  // The script's latest own statement, and its answer once that has run.
  uint64_t own_serial;
  Arena own_arena;
  const Answer *own_answer;
};

BaseReplay *base_replay_open(const Engine *leader, Engine *base, Budget budget,
                             const char *database_file) {
  BaseReplay *base_replay = calloc(1, sizeof *base_replay);
  if (!base_replay)
    exit_out_of_memory();
  *base_replay = (BaseReplay){leader, base, budget, database_file};
  return base_replay;
}

void base_replay_close(BaseReplay *base_replay) {
  if (base_replay->database)
    database_close(base_replay->database);
  arena_free(&base_replay->orders);
  arena_free(&base_replay->own_arena);
  free(base_replay);
}

static Order *add_order(BaseReplay *base_replay) {
  if (!base_replay->oldest)
    arena_reset(&base_replay->orders);
  Order *order = NEW(&base_replay->orders, Order);
  *(base_replay->oldest ? &base_replay->newest->next : &base_replay->oldest) = order;
  return base_replay->newest = order;
}

uint64_t base_replay_note_sql(BaseReplay *base_replay, const char *sql, const RunOptions *options) {
  Order *order = add_order(base_replay);
  order->sql = arena_text(&base_replay->orders, sql, strlen(sql));
  order->serial = ++base_replay->last_serial;
  if (!options)
    return order->serial;
  order->options = *options;
  if (options->n_parameters) {
    Rows parameters = {options->n_parameters, 1, (Value *)options->parameters};
    order->options.parameters =
        answer_copy(&base_replay->orders, (Answer){.message = "", .rows = parameters}).rows.values;
  }
  if (options->is_own) {
    base_replay->own_serial = order->serial;
    base_replay->own_answer = NULL;
  }
  return order->serial;
}

void base_replay_note_switches(BaseReplay *base_replay, SwitchSet mask) {
  add_order(base_replay)->mask = mask;
}

// Returns NULL for a change of switches.
static const Answer *carry_out(BaseReplay *base_replay, Arena *arena, const Order *order) {
  if (!order->sql) {
    database_set_switches(
        base_replay->database,
        engine_translate_switches(base_replay->leader, base_replay->base, order->mask));
    return NULL;
  }
  RunOptions options = order->options;
  Effects ignored = {0};
  options.effects = options.effects ? &ignored : NULL;
  Answer answer = database_run(base_replay->database, arena, order->sql, &options);
  return arena_copy(arena, &answer, sizeof answer);
}

const Answer *base_replay_answer(BaseReplay *base_replay, Arena *arena, uint64_t serial) {
  if (!base_replay->database)
    base_replay->database =
        database_open_from(base_replay->base, base_replay->budget, base_replay->database_file);
  const Answer *wanted = NULL;
  Arena scratch = {0};
  for (; base_replay->oldest && base_replay->oldest->serial <= serial;
       base_replay->oldest = base_replay->oldest->next) {
    const Order *order = base_replay->oldest;
    if (order->sql && order->serial == base_replay->own_serial) {
      arena_reset(&base_replay->own_arena);
      base_replay->own_answer = carry_out(base_replay, &base_replay->own_arena, order);
    } else if (order->serial == serial) {
      wanted = carry_out(base_replay, arena, order);
    } else {
      carry_out(base_replay, &scratch, order);
      arena_reset(&scratch);
    }
  }
  arena_free(&scratch);
  return serial == base_replay->own_serial ? base_replay->own_answer : wanted;
}
