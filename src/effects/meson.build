core_sources += files('colour.c', 'displace.c', 'frame.c', 'params.c', 'warp.c')
exact_simd_sources += files('displace_simd.c', 'sampler_simd.c', 'warp_simd.c')
