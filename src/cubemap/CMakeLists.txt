specula_layer(cubemap image_needs)
