subdir('document')
