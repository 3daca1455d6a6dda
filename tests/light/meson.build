core_tests += ['light/field']
core_tests += ['light/reference']
core_tests += ['light/renderer', 'light/sunlight']
