// The files that lie beside a bare target have its name, and then one of these.
#ifndef PLANFUZZ_HARNESS_PROTOCOL_TARGET_FILES_H
#define PLANFUZZ_HARNESS_PROTOCOL_TARGET_FILES_H

#define WITNESS_SUFFIX ".witness.so"
#define EXCUSES_SUFFIX ".excuses"

#endif
