// The titles of failures that have no signature, by which they are told apart.
#ifndef PLANFUZZ_HARNESS_PROTOCOL_TITLES_H
#define PLANFUZZ_HARNESS_PROTOCOL_TITLES_H

#include <stdbool.h>

// What starts the title of a mismatch or an error that no plain build shows.
#define SANITIZED_ONLY "only in the sanitized build: "

// The numbers in such a message change as its case shrinks, so they do not count.
bool same_title(const char *a, const char *b);

#endif
