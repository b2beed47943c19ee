specula_layer(cli render_needs)
