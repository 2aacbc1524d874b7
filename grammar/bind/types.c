#include "grammar/bind/types.h"

#include "grammar/bind/bind_rules.h"

Affinity affinity_of_declared_type(const char *type) {
  return DIALECT_KIND->rules->affinity_of_declared_type(type);
}

const char *declared_type_of(Affinity affinity) {
  return DIALECT_KIND->rules->declared_type_of(affinity);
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
