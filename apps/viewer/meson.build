# The window is a program of its own, which `undersea view` starts: SDL brings some twenty libraries, and the
# other commands should neither wait for them nor need them.
sdl = [
  dependency('sdl2', version: '>=2.0.22', required: get_option('viewer'), disabler: true, include_type: 'system'),
  dependency('SDL2_ttf', version: '>=2.0.18', required: get_option('viewer'), disabler: true, include_type: 'system'),
]
viewer_exe = executable(
  'undersea-view',
  'camera.c',
  'effects.c',
  'footage.c',
  'input.c',
  'knobs.c',
  'mailbox.c',
  'overlay.c',
  'pace.c',
  'painter.c',
  'saving.c',
  'scene.c',
  'subject.c',
  'window.c',
  c_args: '-DVIEWER_FONT="@0@"'.format(meson.current_source_dir() / 'font' / 'DejaVuSans-subset.ttf'),
  objects: undersea_exe.extract_objects('apps/cli/main.c', cli_sources),
  dependencies: cli_deps + sdl,
  install: true,
  install_dir: viewer_folder,
)
install_data('font/LICENSE', install_dir: get_option('datadir') / 'doc' / 'undersea' / 'font')
