files_deps = [project_dep, widgets_dep]
files_lib = static_library('tl-files',
  'tl-file-node.c',
  'tl-file-row.c',
  'tl-file-shares.c',
  'tl-files-tool.c',
  dependencies: files_deps,
)
files_dep = declare_dependency(link_with: files_lib, include_directories: '.', dependencies: files_deps)
