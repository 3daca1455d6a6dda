core_tests += ['water/bands', 'water/optics', 'water/sky']
core_tests += ['water/sea']
