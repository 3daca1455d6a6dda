core_tests += ['base/maths']
