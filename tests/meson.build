subdir('support')
subdir('unit')
subdir('bench')
subdir('fuzz')

# The system's Python is the one that sees its pytest and PyGObject.
python = import('python').find_installation('/usr/bin/python3', modules: ['pytest'], required: false)
fs = import('fs')
foreach suite : get_option('gui') ? ['cli', 'gui'] : ['cli']
  if python.found() and fs.is_dir(suite)
    test(suite, python,
      args: ['-m', 'pytest', '-q', '-p', 'no:cacheprovider', meson.current_source_dir() / suite],
      env: {'TAUTLINE_BUILD': meson.project_build_root()},
      suite: suite,
      is_parallel: false,
      timeout: 1800,
    )
  endif
endforeach
