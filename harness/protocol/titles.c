#include "harness/protocol/titles.h"

#include <string.h>

bool same_title(const char *a, const char *b) {
  const char *ignored = strncmp(a, SANITIZED_ONLY, strlen(SANITIZED_ONLY)) ? "" : "0123456789";
  for (;; a++, b++) {
    a += strspn(a, ignored);
    b += strspn(b, ignored);
    if (*a != *b || !*a)
      return *a == *b;
  }
}
