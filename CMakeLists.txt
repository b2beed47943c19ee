cmake_minimum_required(VERSION 3.22)
project(specula VERSION 0.1.0 DESCRIPTION "A fast CPU renderer for mirrors, cubemaps and glass" LANGUAGES C CXX)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()
option(SPECULA_TESTS "Build the tests" OFF)
option(SPECULA_FUZZ "Build the fuzzer, with Clang" OFF)
# A newer compiler's new warnings must not stop a user's build.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13
   OR CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 15)
  set(compiler_is_tested ON)
endif()
option(SPECULA_WERROR "Treat warnings as errors" ${compiler_is_tested})
set(SPECULA_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# The rasteriser's shared edges must round alike, so multiplies and adds fuse only where the code says so.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers $<$<BOOL:${SPECULA_WERROR}>:-Werror>
                    -ffp-contract=off -fno-math-errno)
if(SPECULA_SANITIZE)
  add_compile_options(-fsanitize=${SPECULA_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${SPECULA_SANITIZE})
endif()
if(SPECULA_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

add_subdirectory(src)
add_subdirectory(tools/benchmark/drivers)
add_subdirectory(tools/prefilter_error)
include(tools/packaging.cmake)

if(SPECULA_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(SPECULA_TESTS OR SPECULA_FUZZ)
  add_subdirectory(tests/fuzz)
endif()
