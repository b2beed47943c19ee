# The programs that tools/bench runs beside Specula. `bench_programs` builds those whose libraries are here.
find_package(nlohmann_json REQUIRED)
add_custom_target(bench_programs)

function(bench_program name)
  add_executable(${name} EXCLUDE_FROM_ALL ${ARGN})
  add_dependencies(bench_programs ${name})
endfunction()

add_library(bench_job STATIC EXCLUDE_FROM_ALL job.cpp)
target_link_libraries(bench_job PRIVATE nlohmann_json::nlohmann_json)
target_include_directories(bench_job PUBLIC ${PROJECT_SOURCE_DIR}/src)

bench_program(bench_measure measure.cpp)

bench_program(bench_export export.cpp export_mesh.cpp export_scene.cpp)
specula_link(bench_export scene)
target_link_libraries(bench_export PRIVATE bench_job)

find_library(STOCK_STB_LIBRARY stb)
find_library(STOCK_TINYOBJ_LIBRARY tinyobjloader)
if(NOT STOCK_STB_LIBRARY OR NOT STOCK_TINYOBJ_LIBRARY)
  return()
endif()
add_library(bench_peer STATIC EXCLUDE_FROM_ALL peer.cpp)
target_link_libraries(bench_peer PUBLIC bench_job ${STOCK_STB_LIBRARY} ${STOCK_TINYOBJ_LIBRARY})

find_library(OSMESA_LIBRARY OSMesa)
if(OSMESA_LIBRARY)
  bench_program(bench_llvmpipe llvmpipe.cpp gl_objects.cpp gl_renderer.cpp)
  target_link_libraries(bench_llvmpipe PRIVATE bench_peer ${OSMESA_LIBRARY})
endif()

set(ospray_places $ENV{XDG_CACHE_HOME}/specula/ospray $ENV{HOME}/.cache/specula/ospray)
find_library(OSPRAY_LIBRARY ospray HINTS ${ospray_places} PATH_SUFFIXES lib)
find_path(OSPRAY_INCLUDE_DIR ospray/ospray.h HINTS ${ospray_places} PATH_SUFFIXES include)
if(OSPRAY_LIBRARY AND OSPRAY_INCLUDE_DIR)
  bench_program(bench_ospray ospray.cpp)
  target_include_directories(bench_ospray SYSTEM PRIVATE ${OSPRAY_INCLUDE_DIR})
  target_link_libraries(bench_ospray PRIVATE bench_peer ${OSPRAY_LIBRARY})
  # conda-forge's OSPRay needs the newer C++ library that lies beside it, which is the one found at run time.
  target_link_options(bench_ospray PRIVATE LINKER:--allow-shlib-undefined)
endif()
