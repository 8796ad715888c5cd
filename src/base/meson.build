base_deps = [config_dep, gio_dep, math_dep, sqlite_dep]
base_lib = static_library('tl-base',
  'tl-command.c',
  'tl-database.c',
  'tl-files.c',
  'tl-id-table.c',
  'tl-install.c',
  'tl-process.c',
  dependencies: base_deps,
)
base_dep = declare_dependency(link_with: base_lib, include_directories: '.', dependencies: base_deps)
