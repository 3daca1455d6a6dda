foreach name : ['effects', 'render']
  executable(name, name + '.c', dependencies: undersea_dep, build_by_default: false)
endforeach
