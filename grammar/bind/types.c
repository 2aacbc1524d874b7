#include "grammar/bind/types.h"

// Four lower-case letters as one number.
#define LETTERS(a, b, c, d) ((uint32_t)(a) << 24 | (uint32_t)(b) << 16 | (uint32_t)(c) << 8 | (d))

// In order of priority: INT; CHAR, CLOB or TEXT; BLOB or no type; REAL, FLOA or DOUB.
Affinity affinity_of_declared_type(const char *type) {
  Affinity affinity = *type ? AFFINITY_NUMERIC : AFFINITY_BLOB;
  for (uint32_t last = 0; *type; type++) {
    last = last << 8 | (uint8_t)(*type >= 'A' && *type <= 'Z' ? *type - 'A' + 'a' : *type);
    if (last << 8 == LETTERS('i', 'n', 't', 0))
      return AFFINITY_INTEGER;
    switch (last) {
    case LETTERS('c', 'h', 'a', 'r'):
    case LETTERS('c', 'l', 'o', 'b'):
    case LETTERS('t', 'e', 'x', 't'): affinity = AFFINITY_TEXT; break;
    case LETTERS('b', 'l', 'o', 'b'):
      affinity = affinity == AFFINITY_TEXT ? affinity : AFFINITY_BLOB;
      break;
    case LETTERS('r', 'e', 'a', 'l'):
    case LETTERS('f', 'l', 'o', 'a'):
    case LETTERS('d', 'o', 'u', 'b'):
      affinity = affinity == AFFINITY_NUMERIC ? AFFINITY_REAL : affinity;
      break;
    default: break;
    }
  }
  return affinity;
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
