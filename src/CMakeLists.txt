include(layers.cmake)
find_package(PkgConfig REQUIRED)

foreach(layer IN LISTS SPECULA_LAYERS)
  add_subdirectory(${layer})
endforeach()
