specula_layer(scene cubemap_needs)
