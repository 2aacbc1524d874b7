// `sql_fuzzer --seal [REQUEST]`, the last step of building a bare target.
//
// Signing the known findings takes longer than a fuzzer allows an input, so it is done here, once.
#ifndef PLANFUZZ_FUZZ_TARGET_SEAL_H
#define PLANFUZZ_FUZZ_TARGET_SEAL_H

// Writes the excuses (setup.h), and returns an exit status. The file holds a SealRequest. With
// NULL, there are only the shipped findings.
int seal_target(const char *request_path);

#endif
