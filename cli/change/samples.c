#include "cli/change/samples.h"

#include "cli/system/trial.h"
#include "grammar/reduce/shrink.h"
#include "grammar/syntax/print.h"

#include <stdlib.h>

// Each is a run of the case, of a few milliseconds.
enum { ATTEMPTS_FOR_ONE = 250, ATTEMPTS_FOR_ALL = 750 };

// How the last statement of a case has run.
typedef struct {
  // Of the function's changed lines.
  size_t lines;
  Status status;
  bool has_rows;
  bool set_up_has_failed;
} Effect;

typedef struct {
  const Aim *aim;
  uint32_t function;
  Version version;
  SessionOptions options;
  // What a shorter case must still do.
  Effect wanted;
} Sampler;

// ---- In the trial ----

static size_t count_lines_run(const Sampler *sampler, const uint8_t *counters) {
  const Aim *aim = sampler->aim;
  Arena scratch = {0};
  bool *is_counted = NEW_ARRAY(&scratch, bool, aim->n_lines);
  size_t count = 0;
  FOR_EACH(edge, aim->edges, aim->n_edges) {
    bool is_taken = edge->version == sampler->version && counters[edge->counter];
    FOR_EACH(link, aim->links + edge->first_link, is_taken ? edge->n_links : 0) {
      count += aim->lines[*link].function == sampler->function && !is_counted[*link];
      is_counted[*link] = true;
    }
  }
  arena_free(&scratch);
  return count;
}

// `succeeded` is optional, and gains the statements of the set-up that have.
static Effect effect_of(const Sampler *sampler, const Case *script, Arena *arena, Case *succeeded) {
  EngineEdges edges = engine_edges(sampler->options.engine);
  Session *session = session_open(&sampler->options);
  Effect effect = {0};
  for (size_t i = 0; i + 1 < script->n_statements; i++) {
    Statement *statement = script->statements[i];
    if (succeeded && statement->verb == VERB__SELECT)
      continue;
    bool has_failed = session_replay(session, statement, NULL)->answer.status != STATUS_OK;
    effect.set_up_has_failed |= has_failed;
    if (succeeded && !has_failed)
      PUSH(arena, succeeded, statements, statement);
  }
  memset(edges.counters, 0, edges.count);
  const Answer *answer =
      &session_replay(session, script->statements[script->n_statements - 1], NULL)->answer;
  effect.lines = count_lines_run(sampler, edges.counters);
  effect.status = answer->status;
  effect.has_rows = answer->rows.count > 0;
  session_close(session);
  return effect;
}

static bool does_as_much(const Case *candidate, void *context) {
  const Sampler *sampler = context;
  Effect effect = effect_of(sampler, candidate, NULL, NULL), wanted = sampler->wanted;
  return effect.lines >= wanted.lines && effect.status == wanted.status &&
         effect.has_rows >= wanted.has_rows && !effect.set_up_has_failed;
}

// The kept case that runs the most lines once its set-up has no queries and no errors, or NULL.
static const Case *choose_case(Arena *arena, Sampler *sampler) {
  const Case *best = NULL;
  FOR_EACH(sample, sampler->aim->samples[sampler->function], SAMPLE_KINDS) {
    // An explorer may have been killed while it wrote.
    const Case *kept = sample->size && !sample->lock.is_locked
                           ? case_unpack(arena, sample->bytes, sample->size)
                           : NULL;
    if (!kept || !kept->n_statements)
      continue;
    Case *script = tree_shallow(arena, kept);
    script->n_statements = 0;
    effect_of(sampler, kept, arena, script);
    PUSH(arena, script, statements, kept->statements[kept->n_statements - 1]);
    Effect effect = effect_of(sampler, script, NULL, NULL);
    if (effect.lines > sampler->wanted.lines && !effect.set_up_has_failed) {
      sampler->wanted = effect;
      best = script;
    }
  }
  return best;
}

// One that has run, and the engine's if there is such a one. Otherwise NULL.
static const ChangedLine *line_that_has_run(const ChangedPart *part) {
  const ChangedLine *found = NULL;
  FOR_EACH(line, part->lines, part->n_lines) {
    if (line->tally && line->tally->reached && (!found || line->version == IN_ENGINE))
      found = line;
  }
  return found && found->tally->function < MOST_SAMPLED_FUNCTIONS ? found : NULL;
}

// Sends each sample after the number of its part.
static TrialResult make_samples(TrialChild *child) {
  const Change *change = child->context;
  Engine *engines[] = {[IN_ENGINE] = child->options.engine, [IN_BASE] = child->options.reference};
  size_t count = 0;
  FOR_EACH(part, change->parts, change->n_parts) {
    count += line_that_has_run(part) != NULL;
  }
  FOR_EACH(part, change->parts, change->n_parts) {
    const ChangedLine *line = line_that_has_run(part);
    if (!line)
      continue;
    Sampler sampler = {change->aim,
                       line->tally->function,
                       line->version,
                       {.engine = engines[line->version], .budget = EXPLORING_BUDGET}};
    const Case *script = choose_case(child->arena, &sampler);
    if (!script)
      continue;
    size_t share = ATTEMPTS_FOR_ALL / count;
    script = shrink_case(child->arena, script, does_as_much, &sampler,
                         share < ATTEMPTS_FOR_ONE ? share : ATTEMPTS_FOR_ONE);
    const char *message = arena_format(child->arena, "%td %s", part - change->parts,
                                       print_case(child->arena, script));
    job_send(child->job, message, strlen(message));
  }
  return TRIAL_PASSES;
}

// ---- In the campaign ----

void change_make_samples(Arena *arena, Change *change, const Rig *rig) {
  Case *generated = NODE(arena, case);
  generated->is_generated = true;
  TrialEnd end = trial_run(arena, (Trial){rig, generated, .body = make_samples, .context = change});
  FOR_EACH(message, end.messages.items, end.messages.n_items) {
    char *rest = NULL;
    size_t part = strtoul((const char *)message->data, &rest, 10);
    if (part < change->n_parts && *rest)
      change->parts[part].sample = rest + 1;
  }
}
