core_sources += files('camera.c', 'lamps.c', 'params.c', 'scene.c')
