find_path(TOML_INCLUDE_DIR toml++/toml.h REQUIRED)
pkg_check_modules(TINYOBJ REQUIRED IMPORTED_TARGET GLOBAL tinyobjloader)
specula_layer(scene cubemap_needs PkgConfig::TINYOBJ)

find_package(nlohmann_json REQUIRED)
find_path(TINYGLTF_INCLUDE_DIR tiny_gltf.h REQUIRED)
# Loading Draco's shared library would add to the start of every run.
find_library(DRACO_LIBRARY NAMES libdraco.a draco REQUIRED)
target_include_directories(scene_needs SYSTEM INTERFACE ${TINYGLTF_INCLUDE_DIR})
target_link_libraries(scene_needs INTERFACE nlohmann_json::nlohmann_json ${DRACO_LIBRARY})
target_include_directories(scene_needs SYSTEM INTERFACE ${TOML_INCLUDE_DIR})
