# Each NAME_test.c under unit/ is a cmocka program, and each NAME_test.sh under e2e/ drives the built
# command. All run from the root of the checkout.

set(SANITIZERS -fsanitize=address,undefined -fno-sanitize-recover=all)
file(GLOB_RECURSE UNIT_TESTS CONFIGURE_DEPENDS unit/*_test.c)
file(GLOB UNIT_SUPPORT CONFIGURE_DEPENDS unit/*.c)
list(FILTER UNIT_SUPPORT EXCLUDE REGEX _test\\.c$)
file(GLOB_RECURSE E2E_TESTS CONFIGURE_DEPENDS e2e/*_test.sh)

add_library(planfuzz-sanitized STATIC ${CORE_SOURCES} ${CLI_SOURCES})
add_dependencies(planfuzz-sanitized generated)
target_compile_options(planfuzz-sanitized PUBLIC -O1 ${SANITIZERS})
target_link_libraries(planfuzz-sanitized PUBLIC ${SANITIZERS} protobuf-c jansson md pcre2-8 cmocka
                      m dl)
target_sources(planfuzz-sanitized PRIVATE ${UNIT_SUPPORT})
set_target_properties(planfuzz-sanitized PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
# Only so that clang-tidy finds the support files in the compilation database.
if(UNIT_SUPPORT)
  add_library(unit-support OBJECT EXCLUDE_FROM_ALL ${UNIT_SUPPORT})
endif()

# Tools that are run by hand. The benchmarks' are built with the tests so that they cannot rot.
file(GLOB BENCH_TOOLS CONFIGURE_DEPENDS ../bench/*.c)
foreach(source ${BENCH_TOOLS})
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  target_link_libraries(${name} planfuzz)
endforeach()
target_link_options(spoil PRIVATE
                    -Wl,--wrap=database_run,--wrap=tell_followers,--wrap=model_answer)

set(LOADER_SOURCES ${CORE_SOURCES})
list(FILTER LOADER_SOURCES INCLUDE REGEX
     "/grammar/(base/|tree/|syntax/|dialects/sqlite/[a-z_]+\\.c|sql\\.pb-c)|/script/")
add_library(loader-fuzzed STATIC ${LOADER_SOURCES})
add_dependencies(loader-fuzzed generated)
target_compile_options(loader-fuzzed PUBLIC -O1 ${SANITIZERS} -fsanitize=fuzzer-no-link)
set_target_properties(loader-fuzzed PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
add_executable(parser_fuzzer ../fuzz/parser_fuzzer.c)
target_link_libraries(parser_fuzzer loader-fuzzed planfuzz ${SANITIZERS} -fsanitize=fuzzer)

set(ENGINES ${PROJECT_BINARY_DIR}/test-engines)
add_test(NAME engines
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/prepare_engines.sh ${HOME_DIR} ${ENGINES})
set_tests_properties(engines PROPERTIES FIXTURES_SETUP engines RUN_SERIAL ON)

function(add_planfuzz_test name)
  add_test(NAME ${name} COMMAND ${ARGN} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES TIMEOUT 900 ENVIRONMENT
    "PLANFUZZ=${PROJECT_BINARY_DIR}/planfuzz;PLANFUZZ_TEST_ENGINES=${ENGINES}")
endfunction()

foreach(source ${UNIT_TESTS})
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  if(name STREQUAL series_test)
    target_link_libraries(${name} planfuzz cmocka)
  else()
    target_link_libraries(${name} planfuzz-sanitized)
  endif()
  add_planfuzz_test(unit/${name} ${CMAKE_CURRENT_SOURCE_DIR}/prepare_engines.sh ${HOME_DIR}
                    ${ENGINES} ${source} $<TARGET_FILE:${name}>)
endforeach()

# It only replays the scripts: no fuzzing.
add_planfuzz_test(unit/parser_fuzzer parser_fuzzer -runs=0 -detect_leaks=0 corpus known tests/sql
                  tests/scripts)

foreach(script ${E2E_TESTS})
  cmake_path(GET script STEM name)
  add_planfuzz_test(e2e/${name} ${script})
  set_tests_properties(e2e/${name} PROPERTIES FIXTURES_REQUIRED engines)
endforeach()

# The longest go first, so that no core is idle at the end.
set_tests_properties(e2e/oss_fuzz_test e2e/earned_pass_test PROPERTIES COST 200)
set_tests_properties(e2e/maintainer_test e2e/known_test e2e/hang_test e2e/excuses_test
                     e2e/campaign_test e2e/crash_test unit/mutate_test e2e/postgres_source_test
                     e2e/spoilt_answers_test e2e/entries_test PROPERTIES COST 50)
