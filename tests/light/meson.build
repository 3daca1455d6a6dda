core_tests += ['light/field']
