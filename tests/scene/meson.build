core_tests += ['scene/check']
full_tests += ['scene/mesh', 'scene/world']
