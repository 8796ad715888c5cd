graph_deps = [widgets_dep, graph_paint_dep]
graph_lib = static_library('tl-graph-tool',
  'tl-graph-key.c',
  'tl-graph-overview.c',
  'tl-graph-tool-actions.c',
  'tl-graph-tool.c',
  'tl-graph-trail.c',
  'tl-graph-view-gestures.c',
  'tl-graph-view-input.c',
  'tl-graph-view.c',
  dependencies: graph_deps,
)
graph_dep = declare_dependency(link_with: graph_lib, include_directories: '.', dependencies: graph_deps)
