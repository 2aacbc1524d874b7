// Some builds' headers ask for this one, which the C library no longer has.
