// An engine behind the pipe, and its databases, for the driver's table.
#ifndef PLANFUZZ_ENGINES_PIPE_DATABASE_H
#define PLANFUZZ_ENGINES_PIPE_DATABASE_H

#include "engines/pipe/survey.h"
#include "harness/driver/driver.h"

typedef struct {
  Engine head;
  Survey survey;
  Engine *judge;
  // The driver starts when the first database is opened, and again after it has died.
  Client client;
} PipeEngine;

Database *pipe_open(Engine *head, Budget budget, const char *path);
Answer pipe_run(Database *head, Arena *arena, const char *sql, const RunOptions *options);
void pipe_close(Database *head);
bool pipe_in_transaction(const Database *head);
Changes pipe_changes(const Database *head);
Database *pipe_judge(Database *head);

#endif
