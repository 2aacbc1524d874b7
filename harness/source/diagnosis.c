#include "harness/source/diagnosis.h"

#include <stdlib.h>

static int compare_keys(const void *left, const void *right) {
  const CuringSite *a = left, *b = right;
  return (a->key > b->key) - (a->key < b->key);
}

void diagnosis_sort_sites(Diagnosis *diagnosis) {
  if (diagnosis->n_sites)
    qsort(diagnosis->sites, diagnosis->n_sites, sizeof(CuringSite), compare_keys);
}

bool diagnosis_has_site(const Diagnosis *diagnosis, uint32_t key) {
  return diagnosis->n_sites && bsearch(&(CuringSite){key}, diagnosis->sites, diagnosis->n_sites,
                                       sizeof(CuringSite), compare_keys);
}
