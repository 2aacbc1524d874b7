#include "grammar/tree/module_options.h"

#include <string.h>

enum { ALWAYS = FEATURE_MODULE + MODULE__fts5, UNLISTED = FEATURE_COUNT };

static int feature_of(const char *text) {
  static const struct {
    const char *text;
    int feature;
  } options[] = {
      {"prefix=1", ALWAYS},
      {"prefix=2", ALWAYS},
      {"prefix=3", ALWAYS},
      {"detail=column", ALWAYS},
      {"detail=none", ALWAYS},
      {"columnsize=0", ALWAYS},
      {"tokenize=ascii", ALWAYS},
      {"tokenize=porter", ALWAYS},
      {"tokenize=trigram", FEATURE_TRIGRAMS},
      {"tokendata=1", FEATURE_TOKEN_DATA},
      {"locale=1", FEATURE_LOCALES},
  };
  FOR_EACH(option, options, COUNT_OF(options)) {
    if (strcmp(option->text, text) == 0)
      return option->feature;
  }
  return UNLISTED;
}

bool is_module_option(const char *text) {
  return feature_of(text) != UNLISTED;
}

bool dialect_has_option(const Dialect *dialect, const char *text) {
  return !is_module_option(text) || dialect_has(dialect, feature_of(text));
}

bool is_unindexed(const Statement *create, size_t column) {
  return column < 8 * sizeof create->unindexed && create->unindexed >> column & 1;
}
