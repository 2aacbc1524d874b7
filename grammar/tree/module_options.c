#include "grammar/tree/module_options.h"

#include <string.h>

int module_option_since(const char *text) {
  enum { OLDEST = 3028000 };
  static const struct {
    const char *text;
    int since;
  } options[] = {
      {"prefix=1", OLDEST},       {"prefix=2", OLDEST},        {"prefix=3", OLDEST},
      {"detail=column", OLDEST},  {"detail=none", OLDEST},     {"columnsize=0", OLDEST},
      {"tokenize=ascii", OLDEST}, {"tokenize=porter", OLDEST}, {"tokenize=trigram", 3034000},
      {"tokendata=1", 3045000},   {"locale=1", 3047000},
  };
  FOR_EACH(option, options, COUNT_OF(options)) {
    if (strcmp(option->text, text) == 0)
      return option->since;
  }
  return 0;
}

bool is_unindexed(const Statement *create, size_t column) {
  return column < 8 * sizeof create->unindexed && create->unindexed >> column & 1;
}
