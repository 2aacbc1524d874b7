// PostgreSQL's dialect.
#ifndef PLANFUZZ_GRAMMAR_DIALECTS_POSTGRES_KIND_H
#define PLANFUZZ_GRAMMAR_DIALECTS_POSTGRES_KIND_H

#include "grammar/tree/dialect_kind.h"

extern const DialectKind POSTGRES_DIALECT;

#endif
