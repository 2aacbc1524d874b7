// Where in an engine's source a finding comes from.
//
// A site is a comparison in the source, or a case of a switch. It cures a finding if inverting it
// makes the failing statement right. So the bug does not happen without that condition, which need
// not be the line to mend.
#ifndef PLANFUZZ_HARNESS_SOURCE_DIAGNOSIS_H
#define PLANFUZZ_HARNESS_SOURCE_DIAGNOSIS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Where a site lies, seen from the change against a base.
typedef enum { ELSEWHERE, IN_CHANGED_FUNCTION, AT_CHANGE } Nearness;

typedef struct {
  // A hash of the site's function and text. Edits elsewhere leave it as it is, so the curing sites
  // of two versions of an engine can be compared.
  uint32_t key;
  // The share of a fixed sample of passing statements that reach it: above 0, and at most 1.
  double reach;
} CuringSite;

// The best curing site of one function. No string is NULL.
typedef struct {
  const char *function;
  // With its folders, as in the checkout, if the engine is one.
  const char *file;
  size_t line;
  // That line, without its indentation.
  const char *text;
  // The few lines around it, as they are, and the number of the first.
  const char *excerpt;
  size_t excerpt_line;
  // The line is part of what differs from the base, or next to it.
  bool is_changed;
  // The commit that last touched the line. "" outside a git checkout, and for an uncommitted edit.
  const char *commit;
} Suspect;

// Zeroed for a finding that nothing has tried to locate, such as a crash.
typedef struct {
  // All of them, sorted by key, without repeats.
  CuringSite *sites;
  size_t n_sites;
  // The best few, best first.
  Suspect *suspects;
  size_t n_suspects;
  // If it was tried and there are none, a few words on why, such as "the engine has no source".
  // Otherwise NULL.
  const char *why_none;
  // The CPU time that it took, without that for the flip build.
  double cpu_s;
} Diagnosis;

void diagnosis_sort_sites(Diagnosis *diagnosis);
// The sites must be sorted.
bool diagnosis_has_site(const Diagnosis *diagnosis, uint32_t key);

#endif
