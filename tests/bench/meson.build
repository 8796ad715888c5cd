executable('by-symbol', 'by-symbol.c', dependencies: [analysis_dep, formats_dep])
executable('bench-search', 'search.c', dependencies: project_dep)
executable('bench-graph', 'graph.c', dependencies: [formats_dep, graph_paint_dep, project_dep])
executable('bench-timeline', 'timeline.c', dependencies: [formats_dep, timeline_paint_dep])
executable('index-queries', 'index-queries.c', dependencies: project_dep)
executable('paje-writer', 'paje-writer.c', include_directories: paje_include, link_with: paje_shared, dependencies: threads_dep)
executable('range-profile', 'range-profile.c', dependencies: [analysis_dep, formats_dep])

if get_option('gui')
  executable('bench-browser', 'browser.c', ui_resources, dependencies: [browser_dep, finder_dep])
  executable('bench-selection', 'selection.c', ui_resources,
    dependencies: [support_dep, files_dep, inspector_dep, matrix_dep, profile_dep, source_dep],
  )
endif
