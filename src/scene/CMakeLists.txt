find_package(tomlplusplus REQUIRED)
pkg_check_modules(TINYOBJ REQUIRED IMPORTED_TARGET GLOBAL tinyobjloader)
find_path(FAST_FLOAT_INCLUDE_DIR fast_float/fast_float.h REQUIRED)
specula_layer(scene cubemap_needs tomlplusplus::tomlplusplus PkgConfig::TINYOBJ)
target_include_directories(scene_needs SYSTEM INTERFACE ${FAST_FLOAT_INCLUDE_DIR})

find_package(nlohmann_json REQUIRED)
find_path(TINYGLTF_INCLUDE_DIR tiny_gltf.h REQUIRED)
# Loading Draco's shared library would add to the start of every run.
find_library(DRACO_LIBRARY NAMES libdraco.a draco REQUIRED)
target_include_directories(scene_needs SYSTEM INTERFACE ${TINYGLTF_INCLUDE_DIR})
target_link_libraries(scene_needs INTERFACE nlohmann_json::nlohmann_json ${DRACO_LIBRARY})
