// Values worth trying. The build turns each dictionaries/NAME.dict into DICTIONARY_NAME.
#ifndef PLANFUZZ_GRAMMAR_GENERATE_DICTIONARY_H
#define PLANFUZZ_GRAMMAR_GENERATE_DICTIONARY_H

#include <stddef.h>

typedef struct {
  const char *const *words;
  size_t count;
} Dictionary;

extern const Dictionary DICTIONARY_INTEGERS;
extern const Dictionary DICTIONARY_REALS;
extern const Dictionary DICTIONARY_STRINGS;
// For LIKE and GLOB.
extern const Dictionary DICTIONARY_PATTERNS;
extern const Dictionary DICTIONARY_JSON;
extern const Dictionary DICTIONARY_JSON_PATHS;
extern const Dictionary DICTIONARY_DATES;
extern const Dictionary DICTIONARY_DATE_MODIFIERS;
// For printf() and strftime().
extern const Dictionary DICTIONARY_FORMATS;

#endif
