# shellcheck shell=bash
# The tools that go with the compiler $clang, for engine.sh and the recipes. It needs cache.sh.

# Prints the path of llvm-cov or the like.
llvm_tool() {
  local path
  path=$("${clang:?}" -print-prog-name="$1")
  need "$path" llvm
  echo "$path"
}

compile_flip_tool() {
  local config flags version
  config=$(llvm_tool llvm-config)
  version=$("$config" --version)
  read -ra flags <<<"$("$config" --cflags --ldflags --libs | paste -sd' ')"
  explain_failure "suspects need LLVM's C API: install the package llvm-${version%%.*}-dev" \
    "$clang" -O1 -w "${here:?}/add_flips.c" -o made "${flags[@]}" "-Wl,-rpath,$("$config" --libdir)"
}

# Prints the path of add_flips.
flip_tool() {
  local tool
  tool=${cache:?}/tools/add_flips-$("$clang" -dumpversion)-$(digest <"$here/add_flips.c")
  cached "$tool" compile_flip_tool
  echo "$tool"
}
