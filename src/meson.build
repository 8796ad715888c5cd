# Lowest layer first. A folder sees only the headers of the folders that it depends on.
subdir('recorder')
subdir('base')
subdir('model')
subdir('debuginfo')
subdir('formats')
subdir('hosts')
subdir('analysis')
subdir('project')
subdir('paint')
subdir('cli')
if get_option('gui')
  subdir('app')
endif
