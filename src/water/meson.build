core_sources += files('sea.c')
core_sources += files('band_choice.c', 'bands.c', 'describe.c', 'observer.c', 'optics.c', 'phase.c', 'sky.c', 'spectra.c', 'views.c')
simd_sources += files('lattice_simd.c')
