find_package(JPEG REQUIRED)
find_package(OpenEXR REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(CODECS REQUIRED IMPORTED_TARGET libisal spng)
find_path(STB_INCLUDE_DIR stb/stb_image_write.h REQUIRED)

specula_layer(image optics_needs JPEG::JPEG OpenEXR::OpenEXR ZLIB::ZLIB PkgConfig::CODECS)
target_include_directories(image_needs SYSTEM INTERFACE ${STB_INCLUDE_DIR})
