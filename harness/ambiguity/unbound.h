// The arbiter's last means, for a query that has no typed tree. Its tokens decide: a difference
// counts only if no keyword or function in it, and nothing behind its names, could leave a choice.
#ifndef PLANFUZZ_HARNESS_AMBIGUITY_UNBOUND_H
#define PLANFUZZ_HARNESS_AMBIGUITY_UNBOUND_H

#include "harness/subject/subject.h"

// Whether the statement under test has only one legal bag of rows.
bool text_is_determinate(const Subject *subject);

#endif
