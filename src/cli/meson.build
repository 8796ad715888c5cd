cli = executable('tautline-cli',
  'main.c',
  'tl-cli.c',
  'tl-cli-info.c',
  'tl-cli-record.c',
  'tl-cli-report.c',
  dependencies: [analysis_dep, formats_dep, json_dep, project_dep],
  install: true,
)
