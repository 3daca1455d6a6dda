core_tests += ['light/field']
core_tests += ['light/reference']
