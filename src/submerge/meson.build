core_sources += files('depth.c', 'enlarge.c', 'holes.c', 'params.c', 'presets.c', 'shape.c', 'submerge.c')
simd_sources += files('compose_simd.c', 'flakes_simd.c', 'rows_simd.c', 'smooth_simd.c')
core_sources += files('rivals.c')
