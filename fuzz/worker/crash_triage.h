// Confirms and reduces a crash or a hang of the linked engine, or a mismatch that other builds do
// not show, such as an error from a self-check of a debug build. Each attempt is a job in a child.
#ifndef PLANFUZZ_FUZZ_WORKER_CRASH_TRIAGE_H
#define PLANFUZZ_FUZZ_WORKER_CRASH_TRIAGE_H

// Reads a CrashRequest (harness/protocol/messages.proto) from the file, and leaves a CrashReply in
// its place. The case's report and stack go to standard error. Returns the exit status.
int crash_triage_serve(const char *path);

#endif
