# Always compiled, so that it keeps up with the readers. Only Clang can link it into a fuzzer.
add_library(fuzz_readers OBJECT readers.cpp)
target_link_libraries(fuzz_readers PRIVATE scene_needs)
target_include_directories(fuzz_readers PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(fuzz_readers PRIVATE SPECULA_SEEDS="${CMAKE_CURRENT_SOURCE_DIR}/seeds")

if(SPECULA_FUZZ)
  add_executable(specula_fuzz $<TARGET_OBJECTS:fuzz_readers>)
  specula_link(specula_fuzz scene)
  target_link_options(specula_fuzz PRIVATE -fsanitize=fuzzer)
endif()
