hosts_deps = [model_dep]
hosts_lib = static_library('tl-hosts',
  'tl-host.c',
  'tl-plan.c',
  dependencies: hosts_deps,
)
hosts_dep = declare_dependency(link_with: hosts_lib, include_directories: '.', dependencies: hosts_deps)
