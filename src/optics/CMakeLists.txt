specula_layer(optics base_needs)
