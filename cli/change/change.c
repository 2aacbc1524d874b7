#include "cli/change/change.h"

#include "cli/change/constants.h"
#include "cli/change/uses.h"
#include "cli/system/checkout.h"
#include "cli/system/engines.h"
#include "cli/system/json_file.h"
#include "cli/system/messages.h"
#include "harness/source/change_rules.h"

#include <stdlib.h>

// The rest of a function is aimed at too, as far as this many lines from a change or from a use.
enum { FARTHEST_FROM_USE = 3, FARTHEST = 60, NOT_AIMED_AT };

// What is known of one line of a unit.
typedef struct {
  uint32_t distance;
  // If the distance is 0 and the line can run.
  const LineTally *tally;
} Mark;

typedef struct {
  ChangedLine line;
  size_t part;
  // Where it stands among the engine's lines.
  size_t position;
} Entry;

typedef struct {
  Arena *arena;
  Diff diff;
  Mark *marks[VERSION_COUNT];
  const bool *is_out_of_reach[VERSION_COUNT];
  Entry *entries;
  size_t n_entries;
  // The parts' names, and the number of each by its file and name.
  Strings names;
  json_t *part_numbers;
} Survey;

// ---- The changed lines ----

// The compiler puts a block's last jump on the line of its brace, which nobody would call code.
static void note_what_can_run(Outline *outline, EdgeLines edge_lines) {
  FOR_EACH(pair, edge_lines.items, edge_lines.n_items) {
    const char *rest = outline->lines[pair->line].code;
    rest += strspn(rest, "{} ");
    rest += strncmp(rest, "else", strlen("else")) == 0 ? strlen("else") : 0;
    outline->lines[pair->line].can_run = rest[strspn(rest, "{ ")] != '\0';
  }
}

static void mark_surroundings(Survey *survey, Version version, size_t line, uint32_t farthest) {
  const Definition *function = survey->diff.outlines[version].lines[line].function;
  for (size_t i = line > farthest ? line - farthest : 0; function && i <= line + farthest; i++) {
    uint32_t distance = (uint32_t)(i > line ? i - line : i < line ? line - i : 1);
    if (i >= function->first && i < function->end && distance < survey->marks[version][i].distance)
      survey->marks[version][i].distance = distance;
  }
}

static size_t part_of(Survey *survey, const Outline *outline, size_t index) {
  const OutlineLine *line = &outline->lines[index];
  const Definition *owner = line->function ? line->function : line->definition;
  const char *name = owner ? owner->name : "";
  const char *key = arena_format(survey->arena, "%s %s", outline->map.lines[index].file, name);
  if (!json_object_get(survey->part_numbers, key)) {
    json_object_set_new_nocheck(survey->part_numbers, key,
                                json_integer((json_int_t)survey->names.n_items));
    PUSH(survey->arena, &survey->names, items, name);
  }
  return (size_t)member_count(survey->part_numbers, key);
}

// A generated parser has no lines that its authors would know by their numbers.
static const char *rule_of(Arena *arena, const Outline *outline, size_t index) {
  const Definition *function = outline->lines[index].function;
  for (size_t i = index; function && i > function->first; i--) {
    if (is_label(&outline->lines[i]))
      return outline->map.rules->changes->grammar_rule(arena, &outline->map.lines[i]);
  }
  return NULL;
}

static ChangedLine *add_line(Survey *survey, Version version, size_t index, size_t position) {
  const Outline *outline = &survey->diff.outlines[version];
  ChangedLine line = {version, outline->map.lines[index], index + 1};
  if (outline->lines[index].can_run) {
    line.exemption =
        exemption_of_line(survey->arena, outline, survey->is_out_of_reach[version], index);
    line.rule = rule_of(survey->arena, outline, index);
  }
  survey->marks[version][index].distance = 0;
  PUSH(survey->arena, survey, entries, ((Entry){line, part_of(survey, outline, index), position}));
  return &survey->entries[survey->n_entries - 1].line;
}

static bool is_in_function_that_stays(const Diff *diff, size_t base_line) {
  const Definition *function = diff->outlines[IN_BASE].lines[base_line].function;
  return function &&
         definitions_named(&diff->outlines[IN_ENGINE], token_at(function->name)).n_items;
}

// New code stands for the code that it replaces. Where there is none, the first removed line stands
// for the rest: a statement that runs it on the base meets the change.
static void add_hunk(Survey *survey, const Hunk *hunk) {
  const Outline *engine = &survey->diff.outlines[IN_ENGINE],
                *base = &survey->diff.outlines[IN_BASE];
  size_t position = hunk->first[IN_ENGINE];
  bool is_stood_for = false;
  for (size_t i = position; i < position + hunk->count[IN_ENGINE]; i++) {
    if (!is_ignored(engine, i))
      add_line(survey, IN_ENGINE, i, i);
    is_stood_for |= engine->lines[i].can_run;
  }
  for (size_t i = hunk->first[IN_BASE]; i < hunk->first[IN_BASE] + hunk->count[IN_BASE]; i++) {
    if (is_ignored(base, i))
      continue;
    ChangedLine *line = add_line(survey, IN_BASE, i, position);
    if (!is_stood_for && base->lines[i].can_run && is_in_function_that_stays(&survey->diff, i))
      is_stood_for = true;
    else
      line->exemption = EXEMPT_REMOVED;
  }
}

static void mark_around_hunk(Survey *survey, const Hunk *hunk) {
  if (!hunk_has_code(&survey->diff, hunk, IN_ENGINE) &&
      !hunk_has_code(&survey->diff, hunk, IN_BASE))
    return;
  for (Version version = 0; version < VERSION_COUNT; version++) {
    size_t first = hunk->first[version], end = first + hunk->count[version];
    if (first < survey->diff.maps[version].n_lines)
      mark_surroundings(survey, version, first, FARTHEST);
    if (end)
      mark_surroundings(survey, version, end - 1, FARTHEST);
  }
}

static size_t add_uses(Survey *survey) {
  Uses uses = trace_uses(survey->arena, &survey->diff);
  FOR_EACH(use, uses.items, uses.n_items) {
    if (survey->marks[use->version][use->line].distance == 0)
      continue;
    ChangedLine *line = add_line(survey, use->version, use->line, use->line);
    line->use_of = use->of;
    line->cause = use->cause;
    mark_surroundings(survey, use->version, use->line, FARTHEST_FROM_USE);
  }
  return uses.n_causes;
}

// ---- The parts and their tallies ----

static int compare_entries(const void *left, const void *right) {
  const Entry *a = left, *b = right;
  const size_t keys[][2] = {{a->part, b->part},
                            {a->position, b->position},
                            {b->line.version, a->line.version},
                            {a->line.unit_line, b->line.unit_line}};
  for (size_t i = 0; i < COUNT_OF(keys); i++) {
    if (keys[i][0] != keys[i][1])
      return keys[i][0] < keys[i][1] ? -1 : 1;
  }
  return 0;
}

static void check_room(size_t count, size_t most) {
  if (count == most)
    fail("the change is too large: it has several times as much code as a whole engine");
}

static void group_lines(Survey *survey, Change *change) {
  Aim *aim = change->aim;
  if (survey->n_entries)
    qsort(survey->entries, survey->n_entries, sizeof(Entry), compare_entries);
  change->lines = NEW_ARRAY(survey->arena, ChangedLine, survey->n_entries);
  change->parts = NEW_ARRAY(survey->arena, ChangedPart, change->n_parts = survey->names.n_items);
  size_t latest_that_runs = SIZE_MAX;
  uint32_t n_functions = 0;
  FOR_EACH(entry, survey->entries, survey->n_entries) {
    ChangedLine *line = &change->lines[change->n_lines++];
    ChangedPart *part = &change->parts[entry->part];
    *line = entry->line;
    *part =
        (ChangedPart){survey->names.items[entry->part], line - part->n_lines, part->n_lines + 1};
    if (!survey->diff.outlines[line->version].lines[line->unit_line - 1].can_run)
      continue;
    check_room(aim->n_lines, MOST_AIMED_LINES);
    n_functions += entry->part != latest_that_runs;
    latest_that_runs = entry->part;
    aim->lines[aim->n_lines].function = n_functions - 1;
    survey->marks[line->version][line->unit_line - 1].tally = line->tally =
        &aim->lines[aim->n_lines++];
  }
}

static void aim_at_edges(Aim *aim, Version version, EdgeLines lines, const Mark *marks) {
  AimedEdge *edge = NULL;
  FOR_EACH(pair, lines.items, lines.n_items) {
    const Mark *mark = &marks[pair->line];
    if (mark->distance == NOT_AIMED_AT)
      continue;
    check_room(aim->n_edges, MOST_AIMED_EDGES);
    check_room(aim->n_links, MOST_AIMED_LINKS);
    if (!edge || edge->counter != pair->counter)
      *(edge = &aim->edges[aim->n_edges++]) =
          (AimedEdge){version, pair->counter, mark->distance, (uint32_t)aim->n_links};
    edge->distance = mark->distance < edge->distance ? mark->distance : edge->distance;
    if (mark->tally) {
      aim->links[aim->n_links++] = (uint32_t)(mark->tally - aim->lines);
      edge->n_links++;
    }
  }
}

static void name_as_in_checkout(Arena *arena, Change *change, const char *checkout) {
  const char *name = "", *path = "";
  for (ChangedLine *line = change->lines; line < change->lines + change->n_lines; line++) {
    if (strcmp(line->source.file, name) != 0)
      path = path_in_checkout(arena, checkout, name = line->source.file);
    line->source.file = path;
  }
}

// ---- All of it ----

static EdgeLines survey_build(Survey *survey, Version version, const EngineBuild *build) {
  Outline *outline = &survey->diff.outlines[version];
  Arena scratch = {0};
  EdgeLines lines = edge_lines_of(&scratch, build, &outline->map);
  lines.items = arena_copy(survey->arena, lines.items, lines.n_items * sizeof(EdgeLine));
  arena_free(&scratch);
  note_what_can_run(outline, lines);
  survey->is_out_of_reach[version] =
      find_out_of_reach(survey->arena, outline, *build->provenance.extensions);
  survey->marks[version] = NEW_ARRAY(survey->arena, Mark, outline->map.n_lines);
  for (size_t i = 0; i < outline->map.n_lines; i++)
    survey->marks[version][i].distance = NOT_AIMED_AT;
  return lines;
}

Change change_aim(Arena *arena, const Rig *rig, Aim *aim) {
  Survey survey = {arena,
                   diff_units(arena, engine_product(arena, rig->engine.source, "unit"),
                              engine_product(arena, rig->second.source, "unit")),
                   .part_numbers = json_object()};
  const EdgeLines edge_lines[] = {[IN_ENGINE] = survey_build(&survey, IN_ENGINE, &rig->engine),
                                  [IN_BASE] = survey_build(&survey, IN_BASE, &rig->second)};
  Change change = {aim, .map = survey.diff.maps[IN_ENGINE], .edge_lines = edge_lines[IN_ENGINE]};
  FOR_EACH(hunk, survey.diff.hunks, survey.diff.n_hunks) {
    add_hunk(&survey, hunk);
    mark_around_hunk(&survey, hunk);
  }
  change.gives_constants = constants_read_change(arena, &aim->constants, &survey.diff);
  change.n_causes = add_uses(&survey);
  group_lines(&survey, &change);
  for (Version version = 0; version < VERSION_COUNT; version++)
    aim_at_edges(aim, version, edge_lines[version], survey.marks[version]);
  json_decref(survey.part_numbers);
  name_as_in_checkout(arena, &change, rig->engine.source);
  aim->is_set = true;
  return change;
}
