#!/bin/sh
# Starts a backend on a copy of the template, in the private TMPDIR that planfuzz has made for it.
# engine.sh puts this beside the template, with the path of the server in the file "server".
set -eu

home=${0%/*}
read -r server <"$home/server"
# shellcheck source=engines/postgres/recipe/ordinary_user.sh
. "$home/ordinary_user.sh"
give_to_ordinary_user "$TMPDIR"
cd "$TMPDIR"
# shellcheck disable=SC2086 # It is a list of words.
$AS_ORDINARY_USER tar -xf "$home/template.tar"
# A statement that asks for more than 4 GB fails, and is over its budget. AddressSanitizer sets
# terabytes aside, and so must keep that limit itself. The server has its own handler of SIGFPE.
most_data=4000000000
[ ! -e "$home/is_sanitized" ] || most_data=
export UBSAN_OPTIONS=handle_abort=1:handle_sigfpe=0:print_stacktrace=1:report_error_type=1
export ASAN_OPTIONS=handle_abort=1:handle_sigfpe=0:detect_leaks=0:detect_stack_use_after_return=0
ASAN_OPTIONS=$ASAN_OPTIONS:soft_rss_limit_mb=4000:allocator_may_return_null=1:print_legend=0
# Each query frees what the next one asks for again, so the heap is kept, in large pages.
export GLIBC_TUNABLES=glibc.malloc.trim_threshold=268435456:glibc.malloc.mmap_threshold=33554432
GLIBC_TUNABLES=$GLIBC_TUNABLES:glibc.malloc.hugetlb=1
# shellcheck disable=SC2086
exec $AS_ORDINARY_USER prlimit ${most_data:+--data=$most_data} "$server" --single -D data \
  -c dynamic_library_path="$home:\$libdir" -c shared_preload_libraries=planfuzz_backend template1 >/dev/null
