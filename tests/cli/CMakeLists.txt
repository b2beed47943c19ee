# What the tests that go through the real program need, beyond what every layer's tests have.
add_dependencies(cli_tests specula)
target_compile_definitions(cli_tests PRIVATE SPECULA_PROGRAM="$<TARGET_FILE:specula>")

# The names of all limits, so that a new one cannot go without a test and a line in the manual.
set(limits_header ${PROJECT_SOURCE_DIR}/src/base/limits.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${limits_header})
file(STRINGS ${limits_header} limits REGEX "^constexpr Limit ")
string(REGEX MATCHALL "Limit k[A-Za-z0-9]+" limits "${limits}")
list(TRANSFORM limits REPLACE "Limit " "limits::")
list(JOIN limits "," limits)
set_source_files_properties(limits_test.cpp TARGET_DIRECTORY cli_tests
                            PROPERTIES COMPILE_DEFINITIONS SPECULA_ALL_LIMITS=${limits})

foreach(isa IN LISTS SPECULA_ISAS)
  add_test(NAME goldens_${isa} COMMAND specula test ${PROJECT_SOURCE_DIR}/scenes --out failures-${isa})
  set_tests_properties(goldens_${isa} PROPERTIES ENVIRONMENT SPECULA_ISA=${isa} WORKING_DIRECTORY ${PROJECT_BINARY_DIR})
endforeach()

add_test(NAME manual COMMAND ${PROJECT_SOURCE_DIR}/tests/manual/run $<TARGET_FILE:specula>)
add_test(NAME tools COMMAND ${PROJECT_SOURCE_DIR}/tests/tools/run)
