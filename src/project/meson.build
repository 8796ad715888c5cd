project_deps = [analysis_dep, formats_dep, hosts_dep, json_dep]
project_lib = static_library('tl-project',
  'tl-settings.c',
  dependencies: project_deps,
)
project_dep = declare_dependency(link_with: project_lib, include_directories: '.', dependencies: project_deps)
