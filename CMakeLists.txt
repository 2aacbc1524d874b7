cmake_minimum_required(VERSION 3.21)
# Workers are linked with clang's fuzzer and sanitizer runtimes, so everything is built with it.
if("$ENV{CC}" MATCHES clang)
  set(CMAKE_C_COMPILER $ENV{CC} CACHE STRING "C compiler")
endif()
set(CMAKE_C_COMPILER clang CACHE STRING "C compiler")
project(planfuzz VERSION 0.2.0 LANGUAGES C
        DESCRIPTION "fuzzer that finds wrong query results in SQLite")
include(CTest)

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE RelWithDebInfo)
endif()
set(CMAKE_C_FLAGS_RELWITHDEBINFO "-O2 -g -gdwarf-4")
option(PLANFUZZ_WERROR "Treat warnings as errors" OFF)

set(GENERATED ${PROJECT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${GENERATED})
include_directories(${PROJECT_SOURCE_DIR} ${GENERATED})
add_compile_definitions(_GNU_SOURCE)
add_compile_options(-Wall -Wextra -Wshadow -Wstrict-prototypes -Wvla -Wno-unused-parameter
                    -Wno-missing-field-initializers $<$<BOOL:${PLANFUZZ_WERROR}>:-Werror>)

# The executable finds everything else in its own folder, both here and once installed.
set(HOME_DIR ${PROJECT_BINARY_DIR}/lib/planfuzz)
file(MAKE_DIRECTORY ${HOME_DIR} ${PROJECT_BINARY_DIR}/bin)
file(CREATE_LINK lib/planfuzz/planfuzz ${PROJECT_BINARY_DIR}/planfuzz SYMBOLIC)
file(CREATE_LINK ../lib/planfuzz/planfuzz ${PROJECT_BINARY_DIR}/bin/planfuzz SYMBOLIC)

file(GLOB_RECURSE CORE_SOURCES CONFIGURE_DEPENDS grammar/*.c harness/*.c engines/*.c)
list(FILTER CORE_SOURCES EXCLUDE REGEX "/engines/(sqlite/repro|pipe/programs|postgres/backend)/")
file(GLOB_RECURSE CLI_SOURCES CONFIGURE_DEPENDS cli/*.c)
list(FILTER CLI_SOURCES EXCLUDE REGEX /main\\.c$)
file(GLOB DICTIONARIES CONFIGURE_DEPENDS dictionaries/*.dict)
file(GLOB_RECURSE KNOWN_SCRIPTS CONFIGURE_DEPENDS known/*.sql)
file(GLOB_RECURSE SEEDS CONFIGURE_DEPENDS corpus/*.sql)

# ---- Generated code ----

find_program(PROTOC_C protoc-c REQUIRED)
set(EMBED ${PROJECT_SOURCE_DIR}/scripts/embed.sh)
foreach(schema grammar/sql harness/protocol/messages cli/check/record)
  add_custom_command(
    OUTPUT ${GENERATED}/${schema}.pb-c.c ${GENERATED}/${schema}.pb-c.h
    COMMAND ${PROTOC_C} --c_out=${GENERATED} ${schema}.proto
    DEPENDS ${schema}.proto WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} VERBATIM)
endforeach()
add_custom_command(
  OUTPUT ${GENERATED}/dictionaries.c
  COMMAND ${EMBED} dictionaries ${DICTIONARIES} > ${GENERATED}/dictionaries.c
  DEPENDS ${EMBED} ${DICTIONARIES} VERBATIM)
add_custom_command(
  OUTPUT ${GENERATED}/known.c
  COMMAND ${EMBED} known ${PROJECT_SOURCE_DIR}/known > ${GENERATED}/known.c
  DEPENDS ${EMBED} ${KNOWN_SCRIPTS} VERBATIM)
set(GENERATED_SOURCES ${GENERATED}/grammar/sql.pb-c.c ${GENERATED}/dictionaries.c
                      ${GENERATED}/harness/protocol/messages.pb-c.c ${GENERATED}/known.c)
list(APPEND CLI_SOURCES ${GENERATED}/cli/check/record.pb-c.c)
add_custom_target(generated DEPENDS ${GENERATED_SOURCES} ${GENERATED}/cli/check/record.pb-c.c)
list(APPEND CORE_SOURCES ${GENERATED_SOURCES})

# ---- The command and its resources ----

function(add_shipped_library target type)
  add_library(${target} ${type} ${ARGN})
  add_dependencies(${target} generated)
  set_target_properties(${target} PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${HOME_DIR}
                                             LIBRARY_OUTPUT_DIRECTORY ${HOME_DIR})
endfunction()

add_shipped_library(planfuzz STATIC ${CORE_SOURCES})
target_link_libraries(planfuzz PUBLIC protobuf-c m dl)
# scripts/engine.sh links these three with each engine.
add_shipped_library(planfuzz-edges STATIC fuzz/library_edges.c)
file(GLOB FUZZING_SOURCES CONFIGURE_DEPENDS fuzz/feedback/*.c fuzz/process/*.c)
file(GLOB TARGET_SOURCES CONFIGURE_DEPENDS fuzz/target/*.c)
file(GLOB WORKER_SOURCES CONFIGURE_DEPENDS fuzz/directed/*.c fuzz/worker/*.c)
add_shipped_library(planfuzz-target STATIC ${TARGET_SOURCES} ${FUZZING_SOURCES})
add_shipped_library(planfuzz-worker STATIC ${WORKER_SOURCES} ${FUZZING_SOURCES})
add_shipped_library(planfuzz-afl MODULE fuzz/afl_mutator.c)
target_link_libraries(planfuzz-afl planfuzz -Wl,--exclude-libs,ALL)

# For engines behind a driver. engines/pipe/recipe/ runs them.
function(add_shipped_program name)
  add_executable(planfuzz-${name} ${ARGN})
  target_link_libraries(planfuzz-${name} planfuzz)
  set_target_properties(planfuzz-${name} PROPERTIES OUTPUT_NAME ${name}
                                                    RUNTIME_OUTPUT_DIRECTORY ${HOME_DIR})
endfunction()
add_shipped_program(library-driver engines/pipe/programs/library_driver.c)
add_shipped_program(pipe-inspect engines/pipe/programs/inspect.c)
add_shipped_program(pipe-worker fuzz/worker/piped/main.c)
# Workers get their symbolizer from a sanitizer's runtime.
target_link_libraries(planfuzz-pipe-worker -Wl,--whole-archive planfuzz-worker -Wl,--no-whole-archive
                      planfuzz -fsanitize=fuzzer,undefined)

add_executable(planfuzz-cli cli/main.c ${CLI_SOURCES})
target_link_libraries(planfuzz-cli planfuzz jansson md pcre2-8)
# Otherwise each of its thousands of short-lived children would look the same symbols up again.
target_link_options(planfuzz-cli PRIVATE -Wl,-z,now)
set_source_files_properties(cli/main.c PROPERTIES
                            COMPILE_DEFINITIONS PLANFUZZ_VERSION="${PROJECT_VERSION}")
set_target_properties(planfuzz-cli PROPERTIES OUTPUT_NAME planfuzz
                                              RUNTIME_OUTPUT_DIRECTORY ${HOME_DIR})

foreach(script engine.sh cache.sh llvm_tools.sh add_flips.c debian_source.sh)
  configure_file(scripts/${script} ${HOME_DIR}/${script} COPYONLY)
endforeach()
file(GLOB RECIPE_FILES CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} engines/*/recipe/*)
list(FILTER RECIPE_FILES EXCLUDE REGEX \\.[ch]$)
foreach(part ${RECIPE_FILES})
  string(REGEX REPLACE "engines/(.*)/recipe" "recipes/\\1" copy ${part})
  configure_file(${part} ${HOME_DIR}/${copy} COPYONLY)
endforeach()
# This is compiled for each PostgreSQL, with that one's headers.
file(GLOB BACKEND_FILES CONFIGURE_DEPENDS engines/postgres/backend/*)
foreach(part ${BACKEND_FILES})
  cmake_path(GET part FILENAME name)
  configure_file(${part} ${HOME_DIR}/recipes/postgres/backend/${name} COPYONLY)
endforeach()
configure_file(cli/report/report.js ${HOME_DIR}/report.js COPYONLY)
# Each finding's repro.c is made of these.
file(GLOB REPRO_PARTS CONFIGURE_DEPENDS engines/sqlite/repro/* harness/driver/fault.h
  engines/sqlite/disk/disk*)
foreach(part ${REPRO_PARTS})
  cmake_path(GET part FILENAME name)
  configure_file(${part} ${HOME_DIR}/repro/${name} COPYONLY)
endforeach()
add_custom_command(
  OUTPUT ${HOME_DIR}/sql_fuzzer.dict
  COMMAND ${EMBED} fuzzer-dictionary ${DICTIONARIES} > ${HOME_DIR}/sql_fuzzer.dict
  DEPENDS ${EMBED} ${DICTIONARIES} VERBATIM)
add_custom_command(
  OUTPUT ${HOME_DIR}/seeds
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${HOME_DIR}/seeds
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${PROJECT_SOURCE_DIR}/corpus ${HOME_DIR}/seeds
  DEPENDS ${SEEDS} VERBATIM)
add_custom_command(
  OUTPUT ${GENERATED}/planfuzz.1
  COMMAND scripts/manual.sh $<TARGET_FILE:planfuzz-cli> docs/planfuzz.1.in > ${GENERATED}/planfuzz.1
  DEPENDS planfuzz-cli scripts/manual.sh docs/planfuzz.1.in
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} VERBATIM)
add_custom_target(resources ALL
                  DEPENDS ${HOME_DIR}/sql_fuzzer.dict ${HOME_DIR}/seeds ${GENERATED}/planfuzz.1)

# These are linked elsewhere. Compiling them here keeps them under the warnings and the linter.
add_library(linked-elsewhere OBJECT oss-fuzz/pack_seeds.c engines/sqlite/repro/runtime.c)
add_dependencies(linked-elsewhere generated)
if(BUILD_TESTING)
  execute_process(COMMAND ${CMAKE_C_COMPILER} -print-prog-name=llvm-config
                  OUTPUT_VARIABLE LLVM_CONFIG OUTPUT_STRIP_TRAILING_WHITESPACE)
  execute_process(COMMAND ${LLVM_CONFIG} --includedir
                  OUTPUT_VARIABLE LLVM_HEADERS OUTPUT_STRIP_TRAILING_WHITESPACE)
  target_sources(linked-elsewhere PRIVATE scripts/add_flips.c)
  target_include_directories(linked-elsewhere SYSTEM PRIVATE ${LLVM_HEADERS})
endif()

# ---- Installing ----

install(DIRECTORY ${HOME_DIR} DESTINATION lib USE_SOURCE_PERMISSIONS)
install(FILES ${PROJECT_BINARY_DIR}/bin/planfuzz DESTINATION bin)
install(FILES ${GENERATED}/planfuzz.1 DESTINATION share/man/man1)
install(DIRECTORY docs/ DESTINATION share/doc/planfuzz FILES_MATCHING PATTERN *.md)
install(FILES CHANGELOG.md DESTINATION share/doc/planfuzz)
install(FILES LICENSE DESTINATION share/doc/planfuzz RENAME copyright)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The planfuzz authors")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# planfuzz compiles each engine, and links it with its own libraries, on the user's machine.
execute_process(COMMAND ${PROJECT_SOURCE_DIR}/scripts/runtime_package.sh clang
                OUTPUT_VARIABLE RUNTIME_PACKAGE OUTPUT_STRIP_TRAILING_WHITESPACE)
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "clang, ${RUNTIME_PACKAGE}, llvm, llvm-dev, libprotobuf-c-dev, dpkg-dev, make, tcl")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "git, sqlite3, unzip")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "afl++, npm")
include(CPack)

if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
