// Lets an instrumented engine be linked as a shared library, where no fuzzer collects its counters.

__attribute__((visibility("hidden"))) void __sanitizer_cov_8bit_counters_init(void) {
}

__attribute__((visibility("hidden"))) void __sanitizer_cov_pcs_init(void) {
}
