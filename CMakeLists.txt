cmake_minimum_required(VERSION 3.22)
project(specula VERSION 0.1.0 DESCRIPTION "A fast CPU renderer for mirrors, cubemaps and glass" LANGUAGES C CXX)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()
option(SPECULA_TESTS "Build the tests" OFF)
set(SPECULA_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# The rasteriser's shared edges must round alike, so multiplies and adds fuse only where the code says so.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers -Werror
                    -ffp-contract=off -fno-math-errno)
if(SPECULA_SANITIZE)
  add_compile_options(-fsanitize=${SPECULA_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${SPECULA_SANITIZE})
endif()

add_subdirectory(src)
add_subdirectory(tools/benchmark/drivers)
include(tools/packaging.cmake)

if(SPECULA_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
