gnome = import('gnome')
ui_resources = gnome.compile_resources('tl-resources', 'tautline.gresource.xml', c_name: 'tl')
