browser_deps = [widgets_dep]
browser_lib = static_library('tl-browser',
  'tl-browser-columns.c',
  'tl-browser-tool.c',
  'tl-catalog.c',
  'tl-listing.c',
  'tl-methods.c',
  'tl-references-tool.c',
  dependencies: browser_deps,
)
browser_dep = declare_dependency(link_with: browser_lib, include_directories: '.', dependencies: browser_deps)
