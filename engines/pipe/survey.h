// All that has been found out about an engine behind the pipe. It is kept in a file in the cache,
// which stands wherever another engine's shared library would.
#ifndef PLANFUZZ_ENGINES_PIPE_SURVEY_H
#define PLANFUZZ_ENGINES_PIPE_SURVEY_H

#include "engines/pipe/client.h"

#include <limits.h>

#define SURVEY_MARK "planfuzz's survey of a driver\n"

// Plain data. The cache keeps those of each build of planfuzz apart.
typedef struct {
  char mark[sizeof SURVEY_MARK];
  // For sh.
  char command[4 * PATH_MAX];
  // The judge's shared library.
  char judge[PATH_MAX];
  // As reports give it after the name of the kind.
  char version[sizeof(Greeting)];
  int release;
  // It lacks those of the judge's features that the engine does, and has no vocabulary.
  Dialect dialect;
  // For each function in the judge's vocabulary.
  bool lacks_function[MOST_UNLISTED_FUNCTIONS];
  Capabilities capabilities;
  bool can_be_interrupted;
} Survey;

// Fills in all that follows `release`, by trying each thing on the driver.
void survey_engine(Survey *survey, Client *client, Engine *judge);

#endif
