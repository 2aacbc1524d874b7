// The dialect's keywords.
#ifndef PLANFUZZ_GRAMMAR_SYNTAX_KEYWORDS_H
#define PLANFUZZ_GRAMMAR_SYNTAX_KEYWORDS_H

#include <stddef.h>

typedef enum {
  NOT_KEYWORD,
  // Serves as a name wherever the keyword would not fit.
  FALLBACK_KEYWORD,
  RESERVED_KEYWORD,
} Keyword;

// In any letter case.
Keyword keyword_kind(const char *text, size_t length);

#endif
