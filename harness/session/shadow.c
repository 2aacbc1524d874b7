#include "harness/session/shadow.h"

#include <stdlib.h>
#include <string.h>

typedef struct Order Order;
struct Order {
  Order *next;
  // NULL to set the switches instead.
  const char *sql;
  RunOptions options;
  uint64_t serial;
  uint32_t mask;
};

struct Shadow {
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

Shadow *shadow_open(const Engine *leader, Engine *base, Budget budget, const char *database_file) {
  Shadow *shadow = calloc(1, sizeof *shadow);
  if (!shadow)
    exit_out_of_memory();
  *shadow = (Shadow){leader, base, budget, database_file};
  return shadow;
}

void shadow_close(Shadow *shadow) {
  if (shadow->database)
    database_close(shadow->database);
  arena_free(&shadow->orders);
  arena_free(&shadow->own_arena);
  free(shadow);
}

static Order *add_order(Shadow *shadow) {
  if (!shadow->oldest)
    arena_reset(&shadow->orders);
  Order *order = NEW(&shadow->orders, Order);
  *(shadow->oldest ? &shadow->newest->next : &shadow->oldest) = order;
  return shadow->newest = order;
}

uint64_t shadow_note_sql(Shadow *shadow, const char *sql, const RunOptions *options) {
  Order *order = add_order(shadow);
  order->sql = arena_text(&shadow->orders, sql, strlen(sql));
  order->serial = ++shadow->last_serial;
  if (!options)
    return order->serial;
  order->options = *options;
  if (options->n_parameters) {
    Rows parameters = {options->n_parameters, 1, (Value *)options->parameters};
    order->options.parameters =
        answer_copy(&shadow->orders, (Answer){.message = "", .rows = parameters}).rows.values;
  }
  if (options->is_own) {
    shadow->own_serial = order->serial;
    shadow->own_answer = NULL;
  }
  return order->serial;
}

void shadow_note_switches(Shadow *shadow, uint32_t mask) {
  add_order(shadow)->mask = mask;
}

// Returns NULL for a change of switches.
static const Answer *carry_out(Shadow *shadow, Arena *arena, const Order *order) {
  if (!order->sql) {
    database_set_switches(shadow->database,
                          engine_translate_switches(shadow->leader, shadow->base, order->mask));
    return NULL;
  }
  RunOptions options = order->options;
  Effects ignored = {0};
  options.effects = options.effects ? &ignored : NULL;
  Answer answer = database_run(shadow->database, arena, order->sql, &options);
  return arena_copy(arena, &answer, sizeof answer);
}

const Answer *shadow_answer(Shadow *shadow, Arena *arena, uint64_t serial) {
  if (!shadow->database)
    shadow->database = database_open_from(shadow->base, shadow->budget, shadow->database_file);
  const Answer *wanted = NULL;
  Arena scratch = {0};
  for (; shadow->oldest && shadow->oldest->serial <= serial;
       shadow->oldest = shadow->oldest->next) {
    const Order *order = shadow->oldest;
    if (order->sql && order->serial == shadow->own_serial) {
      arena_reset(&shadow->own_arena);
      shadow->own_answer = carry_out(shadow, &shadow->own_arena, order);
    } else if (order->serial == serial) {
      wanted = carry_out(shadow, arena, order);
    } else {
      carry_out(shadow, &scratch, order);
      arena_reset(&scratch);
    }
  }
  arena_free(&scratch);
  return serial == shadow->own_serial ? shadow->own_answer : wanted;
}
