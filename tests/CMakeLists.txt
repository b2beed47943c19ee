find_package(GTest REQUIRED)

add_library(test_needs INTERFACE)
target_include_directories(test_needs INTERFACE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(test_needs INTERFACE GTest::gmock_main)
target_compile_definitions(test_needs INTERFACE SPECULA_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# Tests spend their time in the product's code, and optimising them would double the build.
target_compile_options(test_needs INTERFACE -O0)

# One program per layer, LAYER_tests, from the folder of that name. Its simd/ folder holds kernels, as in src/.
foreach(layer IN LISTS SPECULA_LAYERS)
  file(GLOB sources CONFIGURE_DEPENDS ${layer}/*.cpp)
  file(GLOB kernels CONFIGURE_DEPENDS ${layer}/simd/*.cpp)
  if(NOT sources)
    continue()
  endif()
  add_executable(${layer}_tests ${sources})
  target_link_libraries(${layer}_tests PRIVATE test_needs)
  if(kernels)
    specula_kernels(${layer}_probes "${layer}_needs;test_needs" ${kernels})
  endif()
  specula_link(${layer}_tests ${layer} ${layer}_probes)
  add_test(NAME ${layer} COMMAND ${layer}_tests --gtest_brief=1)
endforeach()

# Those ran on the widest instruction set that the processor has. The layers with most kernels run on the others too.
set(narrower_isas ${SPECULA_ISAS})
list(POP_BACK narrower_isas)
foreach(isa IN LISTS narrower_isas)
  foreach(layer image cubemap render)
    add_test(NAME ${layer}_${isa} COMMAND ${layer}_tests --gtest_brief=1)
    set_tests_properties(${layer}_${isa} PROPERTIES ENVIRONMENT SPECULA_ISA=${isa})
  endforeach()
endforeach()

add_subdirectory(cli)
target_link_libraries(cubemap_tests PRIVATE prefilter_reference)
