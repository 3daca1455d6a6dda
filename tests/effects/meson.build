core_tests += ['effects/pond', 'effects/promises', 'effects/sampler']
