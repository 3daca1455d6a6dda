core_sources += files('bounce.c', 'fan.c')
simd_sources += files(
  'beam_simd.c',
  'bounce_simd.c',
  'fan_rows_simd.c',
  'fan_sheaf_simd.c',
  'glow_simd.c',
  'jobs_simd.c',
  'lamplight_simd.c',
  'spread_simd.c',
  'walks_simd.c',
)
