core_sources += files('context.c', 'error.c', 'image.c', 'params.c', 'pool.c', 'text.c')
