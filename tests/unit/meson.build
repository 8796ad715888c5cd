# Each test-NAME.c is one GLib test program, with the layers that it needs.
unit_tests = {
  'breakdown': [analysis_dep],
  'call-tree': [analysis_dep],
  'charts': [paint_dep],
  'costs': [analysis_dep],
  'diagnostics': [project_dep],
  'graphs': [graph_paint_dep],
  'history': [project_dep],
  'hosts': [project_dep],
  'matrix': [paint_dep],
  'name': [model_dep],
  'outline': [analysis_dep],
  'paje-hierarchy': [paje_dep],
  'paje-numbers': [paje_dep, math_dep],
  'paje-threads': [paje_dep],
  'paje-writer': [paje_dep],
  'paje-round-trip': [formats_dep],
  'path-map': [model_dep],
  'process': [base_dep],
  'profile-builder': [model_dep],
  'project': [project_dep],
  'raw': [analysis_dep],
  'run-store': [analysis_dep],
  'summary': [analysis_dep],
  'text-search': [project_dep],
  'timeline-items': [timeline_paint_dep],
  'timeline-pixels': [timeline_paint_dep],
  'timeline-rows': [timeline_paint_dep],
  'trace-summaries': [analysis_dep],
  'trace-words': [analysis_dep],
}

if get_option('gui')
  unit_tests += {
    'browser': [browser_dep, finder_dep],
    'bus': [bus_dep],
    'bus-trace': [bus_dep],
    'drafts': [source_dep],
    'editing': [source_dep],
    'name-links': [source_dep],
    'source-file': [source_dep],
    'tracking-buffer': [source_dep],
  }
endif

foreach name, layers : unit_tests
  test(name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: [support_dep, layers]),
    env: {'LSAN_OPTIONS': 'suppressions=' + meson.current_source_dir() / 'leaks.supp'},
    protocol: 'tap',
    suite: 'unit',
    timeout: 120,
  )
endforeach
