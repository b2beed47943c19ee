specula_layer(image optics_needs)
