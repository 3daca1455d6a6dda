core_sources += files('sea.c')
simd_sources += files('sea_simd.c')
