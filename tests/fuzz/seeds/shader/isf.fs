/*{"ISFVSN": "2",
  "INPUTS": [{"NAME": "gain", "TYPE": "float", "MIN": 0, "MAX": 2, "DEFAULT": 1, "LABEL": "Gain"},
             {"NAME": "mode", "TYPE": "long", "VALUES": [1, 2], "LABELS": ["one", "two"]},
             {"NAME": "sound", "TYPE": "audio"}],
  "PASSES": [{"TARGET": "trail", "PERSISTENT": true, "FLOAT": true, "WIDTH": "$WIDTH / 2"}, {}]}*/
void main() { gl_FragColor = IMG_THIS_PIXEL(trail) * gain; }
