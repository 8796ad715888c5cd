if get_option('gui')
  executable('bench-selection', 'selection.c', ui_resources,
    dependencies: [support_dep, inspector_dep, profile_dep, source_dep],
  )
endif
