#include "cli/campaign/seeds/suite/ranking.h"

#include "cli/campaign/seeds/suite/relevance.h"
#include "cli/campaign/seeds/suite/test_index.h"
#include "harness/protocol/board.h"

#include <math.h>
#include <stdlib.h>

// What each file is scored by.
typedef struct {
  Relevance *words;
  Relevance *words_of_name;
  Relevance *lines_run;
} Evidence;

// ---- Words ----

static bool is_letter(char c) {
  return (unsigned)((c | 0x20) - 'a') <= 'z' - 'a';
}

// Takes the next word off the text, as a number, or returns 0 at its end. A name in camel case is
// several words. Only the first letters count, so that "wherecode" meets "where".
static uint32_t take_word(const char **text) {
  enum { SHORTEST = 3, STEM = 5, BITS_OF_A_LETTER = 5, LOWER_CASE = 0x20 };
  for (const char *at = *text; *at;) {
    uint32_t word = 0;
    size_t length = 0;
    for (; is_letter(*at) && !(length && at[-1] & ~*at & LOWER_CASE); at++) {
      if (length++ < STEM)
        word = word << BITS_OF_A_LETTER | (*at & (LOWER_CASE - 1));
    }
    *text = at += !length;
    if (length >= SHORTEST)
      return word;
  }
  return 0;
}

static void want_words(Relevance *relevance, const char *text, double weight) {
  for (uint32_t word; (word = take_word(&text));)
    relevance_want(relevance, word, weight);
}

static void note_words(Relevance *relevance, size_t file, const char *text) {
  for (uint32_t word; (word = take_word(&text));)
    relevance_note(relevance, file, word);
}

// ---- The change ----

static void want_line(Evidence evidence, const SourceLine *line, uint32_t distance) {
  enum { WEIGHT_OF_FILE_NAME = 3 };
  double weight = 1.0 / (1 + distance);
  relevance_want(evidence.lines_run, line_key(line), weight);
  want_words(evidence.words, line->text, weight);
  want_words(evidence.words_of_name, line->text, weight);
  want_words(evidence.words_of_name, basename(line->file), WEIGHT_OF_FILE_NAME * weight);
}

// A new line is in no entry of the index, but those around it and those that it replaces are.
static void want_change(Arena *arena, Evidence evidence, const Change *change) {
  FOR_EACH(line, change->lines, change->n_lines) {
    want_line(evidence, &line->source, 0);
  }
  const AimedEdge **aimed = NEW_ARRAY(arena, const AimedEdge *, MAX_EDGES);
  FOR_EACH(edge, change->aim->edges, change->aim->n_edges) {
    if (edge->version == IN_ENGINE)
      aimed[edge->counter] = edge;
  }
  FOR_EACH(pair, change->edge_lines.items, change->edge_lines.n_items) {
    if (aimed[pair->counter])
      want_line(evidence, &change->map.lines[pair->line], aimed[pair->counter]->distance);
  }
}

// ---- The files ----

// Returns whether the file is in the index.
static bool note_lines_run(Relevance *relevance, size_t number, const TestFile *file) {
  Arena scratch = {0};
  LineKeys keys = test_index_load(&scratch, file);
  FOR_EACH(key, keys.items, keys.n_items) {
    relevance_note(relevance, number, *key);
  }
  arena_free(&scratch);
  return keys.n_items > 0;
}

// A long file shares more words by chance, and takes longer to run.
static double score_by_words(const TestFile *file, double of_text, double of_name) {
  const double usual_length = 16 << 10;
  return of_name + of_text / sqrt(1 + (double)file->length / usual_length);
}

static int compare_ranks(const void *a, const void *b) {
  const RankedFile *first = a, *second = b;
  if (first->prospect != second->prospect)
    return (int)first->prospect - (int)second->prospect;
  if (first->score != second->score)
    return first->score > second->score ? -1 : 1;
  return strcmp(first->file->path, second->file->path);
}

const RankedFile *rank_tests(Arena *arena, TestFiles files, const Change *change, bool uses_index) {
  Arena scratch = {0};
  size_t count = files.n_items;
  Evidence evidence = {relevance_open(&scratch, count), relevance_open(&scratch, count),
                       relevance_open(&scratch, count)};
  want_change(&scratch, evidence, change);
  RankedFile *ranked = NEW_ARRAY(arena, RankedFile, count);
  for (size_t i = 0; i < count; i++) {
    const TestFile *file = &files.items[i];
    note_words(evidence.words, i, file->text);
    note_words(evidence.words_of_name, i, file->path);
    bool is_indexed = uses_index && note_lines_run(evidence.lines_run, i, file);
    ranked[i] = (RankedFile){file, file->first_touched ? PROSPECT_TOUCHED
                                   : is_indexed        ? PROSPECT_FAR
                                                       : PROSPECT_UNKNOWN};
  }
  const double *of_text = relevance_scores(evidence.words);
  const double *of_name = relevance_scores(evidence.words_of_name);
  const double *of_lines = relevance_scores(evidence.lines_run);
  for (size_t i = 0; i < count; i++) {
    // Words then only settle near ties.
    const double weight_of_lines = 20;
    if (ranked[i].prospect == PROSPECT_FAR && of_lines[i] > 0)
      ranked[i].prospect = PROSPECT_NEAR;
    ranked[i].score =
        weight_of_lines * of_lines[i] + score_by_words(ranked[i].file, of_text[i], of_name[i]);
  }
  qsort(ranked, count, sizeof *ranked, compare_ranks);
  arena_free(&scratch);
  return ranked;
}
