homepage: https://sqlite.org/
main_repo: https://github.com/sqlite/sqlite
language: c
base_os_version: ubuntu-24-04
# Whoever submits the project puts their own address here.
primary_contact: ""
# OSS-Fuzz gives AFL++ and honggfuzz no way to load the tree mutator.
fuzzing_engines:
  - libfuzzer
sanitizers:
  - address
  - undefined
  - memory
