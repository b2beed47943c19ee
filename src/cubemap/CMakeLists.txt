find_package(Imath REQUIRED)

specula_layer(cubemap image_needs Imath::Imath)
