# Programs that the benchmark builds when it needs them.
executable(
  'embree_rays',
  'embree_rays.c',
  c_args: cc.get_supported_arguments('-march=native'),
  dependencies: undersea_dep,
  build_by_default: false,
)
