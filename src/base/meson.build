core_sources += files('context.c', 'error.c', 'image.c', 'linear.c', 'params.c', 'pool.c', 'text.c')
