test(
  'viewer/pace',
  executable(
    'viewer_pace',
    'pace_test.c',
    '../../apps/viewer/pace.c',
    dependencies: [core_dep, cmocka],
    include_directories: test_includes,
    build_by_default: false,
  ),
)
