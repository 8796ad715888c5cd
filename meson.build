project('tautline', 'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=gnu17', 'warning_level=2', 'buildtype=debugoptimized'],
)

application_id = 'io.github.tautline.Tautline'
glib_floor = '2.74'

cc = meson.get_compiler('c')
add_project_arguments('-D_GNU_SOURCE', cc.get_supported_arguments(
  '-Wno-unused-parameter',
  '-Wno-missing-field-initializers',
  '-Wformat=2',
  '-Wno-format-nonliteral',
  '-Wshadow',
  '-Wstrict-prototypes',
  '-Wmissing-prototypes',
  '-Wold-style-definition',
  '-Wwrite-strings',
  '-Wpointer-arith',
  '-Wundef',
  '-Wvla',
  '-Wfloat-conversion',
  '-Wduplicated-cond',
  '-Wlogical-op',
  '-Werror=implicit-function-declaration',
  '-Werror=incompatible-pointer-types',
), language: 'c')

# Installed programs find their files from their own location, so that a prefix can move.
bin_to_prefix = ''
foreach part : get_option('bindir').split('/')
  bin_to_prefix += '../'
endforeach
private_libdir = get_option('libdir') / 'tautline'
private_datadir = get_option('datadir') / 'tautline'

config = configuration_data()
config.set_quoted('TL_VERSION', meson.project_version())
config.set_quoted('TL_APPLICATION_ID', application_id)
config.set_quoted('TL_RESOURCE_PATH', '/' + application_id.replace('.', '/'))
config.set_quoted('TL_LIBDIR_FROM_BIN', bin_to_prefix / private_libdir)
config.set_quoted('TL_DATADIR_FROM_BIN', bin_to_prefix / private_datadir)
configure_file(output: 'tl-config.h', configuration: config)
config_dep = declare_dependency(include_directories: include_directories('.'))

glib_version = 'GLIB_VERSION_' + glib_floor.replace('.', '_')
gio_dep = declare_dependency(
  dependencies: dependency('gio-unix-2.0', version: '>=' + glib_floor, include_type: 'system'),
  compile_args: ['-DGLIB_VERSION_MIN_REQUIRED=' + glib_version,
                 '-DGLIB_VERSION_MAX_ALLOWED=' + glib_version],
)
math_dep = cc.find_library('m')
sqlite_dep = dependency('sqlite3')
json_dep = dependency('jansson')

subdir('data')
if get_option('gui')
  subdir('ui')
endif
subdir('src')
if get_option('tests')
  subdir('tests')
endif
