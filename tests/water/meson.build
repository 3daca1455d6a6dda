core_tests += ['water/bands', 'water/optics', 'water/sky']
