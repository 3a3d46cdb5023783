shaderpress(1)
