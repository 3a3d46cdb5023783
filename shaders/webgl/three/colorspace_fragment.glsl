gl_FragColor = sRGBTransferOETF(gl_FragColor);
