search_deps = [project_dep, widgets_dep]
search_lib = static_library('tl-search',
  'tl-search-result.c',
  'tl-search-row.c',
  'tl-search-tool.c',
  dependencies: search_deps,
)
search_dep = declare_dependency(link_with: search_lib, include_directories: '.', dependencies: search_deps)
