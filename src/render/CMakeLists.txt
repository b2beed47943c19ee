specula_layer(render world_needs)
