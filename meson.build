project(
  'undersea',
  'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>=0.61',
  default_options: ['c_std=c11', 'buildtype=release', 'warning_level=2'],
)

cc = meson.get_compiler('c')
c_args = [
  '-D_GNU_SOURCE',
  '-DUSEA_VERSION="@0@"'.format(meson.project_version()),
  '-fno-math-errno',
  '-fno-trapping-math',
  '-Wshadow',
  '-Wstrict-prototypes',
  '-Wvla',
]
add_project_arguments(c_args, language: 'c')
includes = include_directories('include', 'src')

subdir('src')
subdir('apps/cli')
# Declared here so that it is built as build/undersea.
undersea_exe = executable('undersea', 'apps/cli/main.c', cli_sources, view_launch, dependencies: cli_deps, install: true)
subdir('apps/viewer')
subdir('install')
subdir('bindings/web')
subdir('tests')
subdir('bench')
subdir('examples')
