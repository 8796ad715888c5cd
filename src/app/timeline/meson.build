timeline_deps = [widgets_dep, timeline_paint_dep]
timeline_lib = static_library('tl-timeline-tool',
  'tl-legend-list.c',
  'tl-legend-view.c',
  'tl-timeline-tool-actions.c',
  'tl-timeline-tool-export.c',
  'tl-timeline-tool-search.c',
  'tl-timeline-tool-selection.c',
  'tl-timeline-tool.c',
  'tl-timeline-view-gestures.c',
  'tl-timeline-view-keys.c',
  'tl-timeline-view-picture.c',
  'tl-timeline-view-pointer.c',
  'tl-timeline-view.c',
  'tl-travel.c',
  dependencies: timeline_deps,
)
timeline_dep = declare_dependency(link_with: timeline_lib, include_directories: '.', dependencies: timeline_deps)
