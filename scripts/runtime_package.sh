#!/bin/bash
# Usage: runtime_package.sh COMPILER
# Prints the package with the fuzzer's and sanitizers' runtimes for a clang, or a wrapper of one.
# Older releases of Ubuntu keep them with clang's headers.
set -euo pipefail

version=$(AFL_QUIET=1 "$1" -dumpversion | tail -n1)
package=libclang-rt-${version%%.*}-dev
apt-cache show "$package" >/dev/null 2>&1 || package=libclang-common-${version%%.*}-dev
echo "$package"
