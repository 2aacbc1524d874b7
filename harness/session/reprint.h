// Guards the oracles against the parser: a tree that has lost part of its statement's meaning
// would make every query derived from it look wrong.
#ifndef PLANFUZZ_HARNESS_SESSION_REPRINT_H
#define PLANFUZZ_HARNESS_SESSION_REPRINT_H

#include "harness/subject/subject.h"

// For a query or a write that binds, and has not run: whether its text behaves as its tree does,
// printed. It leaves the database as it is.
bool reprint_is_faithful(const Subject *subject);

#endif
