cmake_minimum_required(VERSION 3.21)
# Workers are linked with clang's fuzzer and sanitizer runtimes, so everything is built with it.
set(CMAKE_C_COMPILER clang CACHE STRING "C compiler")
project(planfuzz VERSION 0.1.0 LANGUAGES C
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

file(GLOB_RECURSE CORE_SOURCES CONFIGURE_DEPENDS grammar/*.c harness/*.c)
file(GLOB CLI_SOURCES CONFIGURE_DEPENDS cli/*.c)
list(FILTER CLI_SOURCES EXCLUDE REGEX /main\\.c$)
file(GLOB DICTIONARIES CONFIGURE_DEPENDS dictionaries/*.dict)

# ---- Generated code ----

find_program(PROTOC_C protoc-c REQUIRED)
set(EMBED ${PROJECT_SOURCE_DIR}/scripts/embed.sh)
add_custom_command(
  OUTPUT ${GENERATED}/grammar/sql.pb-c.c ${GENERATED}/grammar/sql.pb-c.h
  COMMAND ${PROTOC_C} --c_out=${GENERATED} grammar/sql.proto
  DEPENDS grammar/sql.proto WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} VERBATIM)
add_custom_command(
  OUTPUT ${GENERATED}/dictionaries.c
  COMMAND ${EMBED} dictionaries ${DICTIONARIES} > ${GENERATED}/dictionaries.c
  DEPENDS ${EMBED} ${DICTIONARIES} VERBATIM)
set(GENERATED_SOURCES ${GENERATED}/grammar/sql.pb-c.c ${GENERATED}/dictionaries.c)
add_custom_target(generated DEPENDS ${GENERATED_SOURCES})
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
add_shipped_library(planfuzz-no-coverage STATIC fuzz/no_coverage.c)

add_executable(planfuzz-cli cli/main.c ${CLI_SOURCES})
target_link_libraries(planfuzz-cli planfuzz jansson)
set_source_files_properties(cli/main.c PROPERTIES
                            COMPILE_DEFINITIONS PLANFUZZ_VERSION="${PROJECT_VERSION}")
set_target_properties(planfuzz-cli PROPERTIES OUTPUT_NAME planfuzz
                                              RUNTIME_OUTPUT_DIRECTORY ${HOME_DIR})

foreach(script engine.sh embed.sh releases.tsv sqlite-flags.txt)
  configure_file(scripts/${script} ${HOME_DIR}/${script} COPYONLY)
endforeach()

if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
