specula_layer(world scene_needs)
