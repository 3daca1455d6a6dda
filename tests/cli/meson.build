python = find_program('/usr/bin/python3', 'python3', required: false, disabler: true)
test(
  'cli',
  python,
  args: ['-m', 'pytest', '-q', meson.current_source_dir(), '--junitxml', meson.project_build_root() / 'pytest.xml'],
  env: {'UNDERSEA': undersea_exe.full_path()},
  depends: undersea_exe,
  timeout: 900,
  priority: 1,
)
