// Takes a confined process (confine.h) back to an earlier state of its memory, as often as it
// likes.
//
// Its writable pages are protected, and each is copied when it is first written to. So going back
// costs only as much as has ever changed. A process takes one snapshot, and keeps it until it
// exits.
#ifndef PLANFUZZ_HARNESS_ISOLATE_SNAPSHOT_H
#define PLANFUZZ_HARNESS_ISOLATE_SNAPSHOT_H

#include <stdbool.h>

// `frame` is the caller's __builtin_frame_address(0). The stack is kept from there outwards, so the
// caller's own variables are left alone. From now on a crash calls `on_crash`, which must jump.
void snapshot_take(void *frame, void (*on_crash)(void));

// For the same caller. Returns false, and puts nothing back, if too much has changed. It always
// does under AddressSanitizer, whose shadow memory is too large to follow.
bool snapshot_restore(void);

#endif
