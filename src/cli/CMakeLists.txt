find_package(CLI11 REQUIRED)
find_package(Threads REQUIRED)
find_path(UTFCPP_INCLUDE_DIR utf8.h PATH_SUFFIXES utf8cpp REQUIRED)

specula_layer(cli render_needs CLI11::CLI11 Threads::Threads)
target_include_directories(cli_plain SYSTEM PRIVATE ${UTFCPP_INCLUDE_DIR})
set_source_files_properties(help.cpp PROPERTIES COMPILE_DEFINITIONS SPECULA_VERSION="${PROJECT_VERSION}")
if(SPECULA_SANITIZE)
  target_compile_definitions(cli_needs INTERFACE SPECULA_SANITIZED)
endif()

add_executable(specula main.cpp)
specula_link(specula cli)
# Every library that is loaded adds to the time of a small picture.
target_link_options(specula PRIVATE LINKER:--as-needed)
