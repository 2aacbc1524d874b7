// doubt.h for a query that has no typed tree. Its data cannot be probed, so the text decides: a
// difference counts only if nothing in it, or behind its names, could leave SQLite a choice.
#ifndef PLANFUZZ_HARNESS_SESSION_DOUBT_DOUBT_TEXT_H
#define PLANFUZZ_HARNESS_SESSION_DOUBT_DOUBT_TEXT_H

#include "harness/session/oracle.h"

// Whether the statement under test has only one legal bag of rows.
bool text_is_determinate(const Subject *subject);

#endif
