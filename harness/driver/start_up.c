#include "harness/driver/start_up.h"

static void (*current_watcher)(bool begins);

void note_start_up(bool begins) {
  if (current_watcher)
    current_watcher(begins);
}

void watch_start_up(void (*watcher)(bool begins)) {
  current_watcher = watcher;
}
