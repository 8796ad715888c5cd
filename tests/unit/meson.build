# Each test-NAME.c is one GLib test program, with the layers that it needs.
unit_tests = {
  'name': [model_dep],
}

foreach name, layers : unit_tests
  test(name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: [support_dep, layers]),
    protocol: 'tap',
    suite: 'unit',
    timeout: 120,
  )
endforeach
