// The library's own code, alone in a file because it is slow to compile.
#include <nlohmann/json.hpp>

#include <fstream>

#define TINYGLTF_IMPLEMENTATION
#include "scene/gltf/tinygltf.h"
