#include "harness/triage/identity.h"

#include <stdlib.h>
#include <string.h>

static const char *const NAMES[KIND_COUNT] = {
    [KIND_NONE] = "",
    [KIND_WRONG_RESULT] = "wrong-result",
    [KIND_ERROR] = "error",
    [KIND_SLOWDOWN] = "slowdown",
    [KIND_TIMEOUT] = "timeout",
    [KIND_CRASH] = "crash",
    [KIND_EXPECTATION] = "expectation",
    [KIND_CORRUPTION] = "corruption",
    [KIND_CHANGED] = "changed",
};

const char *kind_name(FindingKind kind) {
  return NAMES[kind];
}

FindingKind kind_named(const char *name) {
  FindingKind kind = KIND_COUNT - 1;
  while (kind != KIND_NONE && strcmp(NAMES[kind], name) != 0)
    kind--;
  return kind;
}

size_t telling_length(const char *title) {
  const char *message = strncmp(title, PANIC_AT, strlen(PANIC_AT)) ? NULL : strstr(title, ": ");
  return message ? (size_t)(message - title) + strlen(":") : strlen(title);
}

static bool same_but_for(const char *ignored, const char *a, const char *b) {
  for (;; a++, b++) {
    a += strspn(a, ignored);
    b += strspn(b, ignored);
    if (*a != *b || !*a)
      return *a == *b;
  }
}

static const char DIGITS[] = "0123456789";

bool same_title(const char *a, const char *b) {
  if (a[telling_length(a)])
    return strncmp(a, b, telling_length(a)) == 0;
  return same_but_for(strncmp(a, SANITIZED_ONLY, strlen(SANITIZED_ONLY)) ? "" : DIGITS, a, b);
}

bool same_title_across_builds(const char *a, const char *b) {
  const char *message = a + telling_length(a);
  return same_title(a, b) || (*message && same_but_for(DIGITS, message, b + telling_length(b)));
}

bool identity_covers(Identity cause, Identity other) {
  if (cause.signature && other.signature)
    return signature_covers(*cause.signature, *other.signature);
  return !cause.signature && !other.signature && same_title(cause.title, other.title);
}

const char *identity_id(Arena *arena, Identity identity) {
  return identity.signature ? signature_id(arena, *identity.signature)
                            : id_of_texts(arena, kind_name(identity.kind), identity.title);
}

// The kind's number, and then either " TITLE" or a line each for the cures and the constructs.
char *identity_text(Arena *arena, Identity identity) {
  if (!identity.signature)
    return arena_format(arena, "%d %s", identity.kind, identity.title);
  SignatureText text = signature_text(arena, *identity.signature);
  return arena_format(arena, "%d\n%s\n%s", identity.kind, text.cures, text.constructs);
}

Identity identity_parse(Arena *arena, const char *text) {
  char *rest = NULL;
  FindingKind kind = (FindingKind)strtol(arena_format(arena, "%s", text), &rest, 10);
  if (*rest != '\n')
    return (Identity){kind, NULL, *rest ? rest + 1 : rest};
  rest++;
  const char *cures = strsep(&rest, "\n");
  Signature signature = signature_parse(arena, (SignatureText){cures, rest ? rest : ""});
  return (Identity){kind, arena_copy(arena, &signature, sizeof signature), ""};
}
