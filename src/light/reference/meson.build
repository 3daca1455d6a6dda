core_sources += files('aim.c', 'frame.c', 'stage.c')
simd_sources += files('beams_simd.c', 'paths_simd.c')
