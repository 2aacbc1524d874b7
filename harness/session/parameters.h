// The values of a statement's parameters.
//
// One that the script does not set is drawn from the data, since NULL would make most filters keep
// nothing. It gets a value of the column that it is compared with or stored in: the least for `>`,
// the greatest for `<`, a new one for a key, and otherwise the first row's, so that several tests
// of one table hold together. LIMIT gets 100, OFFSET 0 and any other 1.
#ifndef PLANFUZZ_HARNESS_SESSION_PARAMETERS_H
#define PLANFUZZ_HARNESS_SESSION_PARAMETERS_H

#include "harness/subject/subject.h"

// Fills in the outcome's `parameters` and `are_drawn`. It changes nothing in the database.
void bind_parameters(const Subject *subject);

#endif
