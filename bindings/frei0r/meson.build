# Each plugin holds its own copy of the core, and exports only frei0r's entry points.
frei0r_plugins = []
if cc.has_header('frei0r.h')
  frei0r_common = static_library(
    'frei0r-common',
    files('clock.c', 'controls.c', 'host.c', 'plugin.c', 'settings.c', 'slider.c'),
    include_directories: includes,
    gnu_symbol_visibility: 'hidden',
  )
  foreach name, source : {'undersea': 'submerge.c', 'undersea_warp': 'warp.c', 'undersea_ripple': 'ripple.c'}
    frei0r_plugins += shared_module(
      name,
      source,
      objects: frei0r_common.extract_all_objects(recursive: false),
      name_prefix: '',
      dependencies: [core_dep, cc.find_library('dl', required: false)],
      link_args: cc.get_supported_link_arguments('-Wl,--exclude-libs,ALL'),
      gnu_symbol_visibility: 'hidden',
      install: true,
      install_dir: 'lib' / 'frei0r-1',
    )
  endforeach
endif
