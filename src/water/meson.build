core_sources += files('sea.c')
simd_sources += files('sea_simd.c')
core_sources += files('band_choice.c', 'bands.c', 'describe.c', 'observer.c', 'optics.c', 'phase.c', 'sky.c', 'spectra.c', 'views.c')
