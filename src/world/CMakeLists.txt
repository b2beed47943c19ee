find_package(embree REQUIRED)

specula_layer(world scene_needs embree)
target_compile_definitions(world_needs INTERFACE SPECULA_EMBREE=${embree_VERSION_MAJOR})
