core_tests += ['scene/check']
