gtk_floor = '4.8'
adwaita_floor = '1.2'
gtk_version = 'GDK_VERSION_' + gtk_floor.replace('.', '_')
adwaita_version = 'ADW_VERSION_' + adwaita_floor.replace('.', '_')

toolkit_dep = declare_dependency(
  dependencies: [
    dependency('gtk4', version: '>=' + gtk_floor, include_type: 'system'),
    dependency('libadwaita-1', version: '>=' + adwaita_floor, include_type: 'system'),
    dependency('libpanel-1', include_type: 'system'),
    dependency('gtksourceview-5', include_type: 'system'),
    dependency('vte-2.91-gtk4', include_type: 'system'),
  ],
  compile_args: [
    '-DGDK_VERSION_MIN_REQUIRED=' + gtk_version,
    '-DGDK_VERSION_MAX_ALLOWED=' + gtk_version,
    '-DADW_VERSION_MIN_REQUIRED=' + adwaita_version,
    '-DADW_VERSION_MAX_ALLOWED=' + adwaita_version,
  ],
)

# Tools see the bus and the shared widgets, never each other. Only the shell sees them all.
subdir('bus')
subdir('widgets')
subdir('profile')
subdir('timeline')
subdir('inspector')
subdir('browser')
subdir('finder')
subdir('matrix')
subdir('graph')
subdir('source')
subdir('search')
subdir('files')
subdir('runs')
subdir('build')
subdir('hosts')
subdir('shell')
