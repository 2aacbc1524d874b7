// An engine whose driver has only the core, unless a test gives it more. It has SQLite work out
// the answers, and fails the test if the harness uses a capability that it has not claimed.
#ifndef PLANFUZZ_TESTS_UNIT_FAKE_DRIVER_H
#define PLANFUZZ_TESTS_UNIT_FAKE_DRIVER_H

#include "harness/driver/driver.h"

enum { FAKE_SWITCH_COUNT = 40 };

typedef struct {
  Engine head;
  // What works out the answers.
  Engine *real;
  // It can offer CAN_SHOW_PLANS, CAN_HINT_INDEXES and CAN_SWITCH. The switches are called "switch0"
  // and so on.
  Capabilities capabilities;
  // Its bug: a query with this in its text loses its last row, unless one of `cure` is off.
  const char *buggy_text;
  SwitchSet cure;
} FakeEngine;

// It lasts as long as the test's arena.
Engine *fake_engine(FakeEngine wanted);

#endif
