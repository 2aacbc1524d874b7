#include "harness/triage/identity.h"

#include "harness/protocol/titles.h"

bool identity_covers(Identity cause, Identity other) {
  if (cause.signature && other.signature)
    return signature_covers(*cause.signature, *other.signature);
  return !cause.signature && !other.signature && same_title(cause.title, other.title);
}

const char *identity_id(Arena *arena, Identity identity) {
  return identity.signature ? signature_id(arena, *identity.signature)
                            : id_of_texts(arena, kind_name(identity.kind), identity.title);
}
