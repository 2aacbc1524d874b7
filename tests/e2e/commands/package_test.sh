#!/bin/bash
# What the .deb holds is enough by itself, for a user who is not root, in a folder with spaces.
source tests/e2e/lib.sh
use_quick_engines

build=$(dirname "$PLANFUZZ")
expect_status 0 cpack --config "$build/CPackConfig.cmake" -B package
expect_status 0 dpkg-deb --field package/*.deb Depends
for dependency in clang 'libclang-rt-[0-9]+-dev' llvm-dev libprotobuf-c-dev libjansson4; do
  expect_output "(^| )$dependency(,| |$)"
done
dpkg-deb --extract package/*.deb system
compgen -G 'system/usr/share/man/man1/planfuzz.1*' >/dev/null || die "there is no man page"

mkdir -p 'user/my sqlite'
cp "$(release_source 3.28.0)/sqlite3.c" 'user/my sqlite'
as_user=()
if ((EUID == 0)); then
  chmod a+rx "$scratch"
  chown -R nobody user
  as_user=(setpriv --reuid nobody --regid nogroup --clear-groups)
fi
cd user
"${as_user[@]}" env -u XDG_CACHE_HOME HOME="$PWD" PATH="$scratch/system/usr/bin:$PATH" \
  planfuzz run --sqlite 'my sqlite' --sanitizer none --runs 150 --jobs 1 --seed 1 \
  >"$scratch/output" 2>&1 || (($? == 1)) || die "the installed command fails"
expect_json planfuzz-out/summary.json '.cases == 150 and .checks > 150 and .corpus > 50'
