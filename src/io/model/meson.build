full_sources += files('files.c', 'load.c', 'materials.c', 'nodes.c')
full_deps += dependency('assimp', include_type: 'system')
