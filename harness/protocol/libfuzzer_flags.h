// What every target should be run with under libFuzzer. The build reads this file for OSS-Fuzz's
// options, so keep one flag to a line.
#ifndef PLANFUZZ_HARNESS_PROTOCOL_LIBFUZZER_FLAGS_H
#define PLANFUZZ_HARNESS_PROTOCOL_LIBFUZZER_FLAGS_H

static const char *const LIBFUZZER_FLAGS[] = {
    // MAX_FUZZ_INPUT_BYTES
    "-max_len=32768",
    // Its bookkeeping is quadratic in an input's features, and a case has thousands.
    "-entropic=0",
    // Otherwise most mutations go to the input before, which has earned nothing.
    "-mutate_depth=1",
};

#endif
