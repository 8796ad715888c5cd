browser_deps = [widgets_dep]
browser_lib = static_library('tl-browser',
  'tl-references-tool.c',
  dependencies: browser_deps,
)
browser_dep = declare_dependency(link_with: browser_lib, include_directories: '.', dependencies: browser_deps)
