core_tests += ['submerge/submerge']
