#include "grammar/bind/types.h"

#include <string.h>

// datatype3.html, "Determination Of Column Affinity": the first rule that fits decides.
Affinity affinity_of_declared_type(const char *type) {
  if (strcasestr(type, "INT"))
    return AFFINITY_INTEGER;
  if (strcasestr(type, "CHAR") || strcasestr(type, "CLOB") || strcasestr(type, "TEXT"))
    return AFFINITY_TEXT;
  if (strcasestr(type, "BLOB") || !*type)
    return AFFINITY_BLOB;
  if (strcasestr(type, "REAL") || strcasestr(type, "FLOA") || strcasestr(type, "DOUB"))
    return AFFINITY_REAL;
  return AFFINITY_NUMERIC;
}

Affinity affinity_of_cast(const char *type) {
  return *type ? affinity_of_declared_type(type) : AFFINITY_NUMERIC;
}

const char *declared_type_of(Affinity affinity) {
  switch (affinity) {
  case AFFINITY_TEXT: return "TEXT";
  case AFFINITY_NUMERIC: return "NUM";
  case AFFINITY_INTEGER: return "INT";
  case AFFINITY_REAL: return "REAL";
  default: return "";
  }
}

bool same_type(Type a, Type b) {
  return a.affinity == b.affinity && a.collation == b.collation && a.is_explicit == b.is_explicit;
}

Collation comparison_collation(Type left, Type right) {
  bool left_decides = left.is_explicit || (left.collation && !right.is_explicit);
  return own_collation(left_decides ? left : right);
}

Collation own_collation(Type type) {
  return type.collation ? type.collation : COLLATION__BINARY;
}
