core_sources += files('field.c', 'field/mode.c', 'field/ordinates.c', 'field/peak.c', 'field/solve.c')
simd_sources += files('field/look_simd.c')
