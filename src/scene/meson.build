core_sources += files('params.c', 'scene.c')
