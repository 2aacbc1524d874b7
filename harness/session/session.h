// Runs statements one by one on a fresh database, and puts each to the oracles.
//
// Each statement is bound against the catalog, gets its parameters, is shown to the oracles that
// go before it, runs, and is shown to the others. Whatever else has to be known of the script, such
// as its locks, is kept by followers (harness/subject/follower.h), which are called in between.
//
// Limits count the engine's steps and bytes, and the clock and random source are fixed, so the same
// statements always do the same thing. No statement can touch a real file.
#ifndef PLANFUZZ_HARNESS_SESSION_SESSION_H
#define PLANFUZZ_HARNESS_SESSION_SESSION_H

#include "grammar/bind/catalog.h"
#include "harness/oracles/selection.h"
#include "harness/subject/options.h"

// Ends the process with a message if `database_file` cannot be read.
Session *session_open(const SessionOptions *options);
void session_close(Session *session);

// Goes before a script's last statement, which then also gets the checks that sum the script up.
void session_expect_end(Session *session);

// Runs the statement, as `written` if that is not NULL and otherwise as it prints. The statement
// must outlive the session. The outcome is valid until the next call.
const Outcome *session_run(Session *session, const Statement *statement, const char *written);
// The same with no check at all.
const Outcome *session_run_unchecked(Session *session, const Statement *statement,
                                     const char *written);
// Runs it as it prints, with only the one check, or with none if that is NULL.
const Outcome *session_replay(Session *session, const Statement *statement, const Check *check);

// That of the latest statement.
const Outcome *session_outcome(const Session *session);

// session_run with every variant, whatever the options say.
const Outcome *session_run_every_variant(Session *session, const Statement *statement);
// Runs SQL that is no part of the script, and must change nothing.
Answer session_ask(Session *session, Arena *arena, const char *sql);
// What the base gives for the latest statement, or NULL if there is no base.
const Answer *session_base_answer(Session *session);

// database_program_difference of the latest statement, on the engine and the base. It is 0 if the
// base has not been following as the reference, or the difference comes of the oracles' own SQL.
uint64_t session_program_difference(Session *session);

// What the session takes the database to hold.
const Catalog *session_catalog(const Session *session);

// The optimisations that change the rows of the query when each is turned off by itself.
SwitchSet session_decisive_switches(Session *session, Arena *arena, const Statement *query);

// The plan of `sql` as the engine describes it, or NULL if it does not compile. It does not run.
const char *session_query_plan(Session *session, Arena *arena, const char *sql);
// The same on the reference, or NULL if there is none.
const char *session_reference_plan(Session *session, Arena *arena, const char *sql);

#endif
