# What `make install` adds to the libraries and the command.
install_subdir(meson.project_source_root() / 'include' / 'undersea', install_dir: get_option('includedir'))

# Outside the system's own folders, a program finds the shared library by its run path.
import('pkgconfig').generate(
  undersea_lib,
  description: 'Puts 3D scenes, photos and video under water',
  libraries: get_option('prefix') == '/usr' ? [] : ['-Wl,-rpath,${libdir}'],
)

share = get_option('datadir')
printed = {
  'undersea.1': [['manual'], get_option('mandir') / 'man1'],
  'undersea.bash': [['completions', 'bash'], share / 'bash-completion' / 'completions'],
  '_undersea': [['completions', 'zsh'], share / 'zsh' / 'site-functions'],
  'undersea.fish': [['completions', 'fish'], share / 'fish' / 'vendor_completions.d'],
}
if meson.can_run_host_binaries()
  foreach name, how : printed
    custom_target(output: name, command: [undersea_exe, how[0]], capture: true, install: true, install_dir: how[1])
  endforeach
endif
