configure_file(
  input: 'uninstalled.ini.in',
  output: 'uninstalled.ini',
  configuration: {
    'RECORDER': meson.project_build_root() / 'src' / 'recorder',
    'INDEX': meson.project_build_root() / 'src' / 'index',
    'HOSTS': meson.project_build_root() / 'src' / 'hosts',
    'DATA': meson.current_source_dir(),
  },
)

install_subdir('examples',
  install_dir: private_datadir,
  exclude_directories: ['grid/.tautline'],
)
install_subdir('templates', install_dir: private_datadir)
install_data('measured-build.cmake', install_dir: private_datadir)
