source_dep = declare_dependency(include_directories: '.', dependencies: widgets_dep)
