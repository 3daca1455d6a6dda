core_tests += ['light/field']
core_tests += ['light/reference']
core_tests += ['light/renderer', 'light/sunlight']
core_tests += ['light/texture']
