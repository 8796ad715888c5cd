# Tautline includes this after each project() call. Once the whole project has been read, it sends
# every compile and link through tautline-cc, whichever compilers and launchers were chosen.
include_guard(GLOBAL)
if(CMAKE_VERSION VERSION_LESS 3.19)
  message(FATAL_ERROR "Tautline needs CMake 3.19 or later. Put a newer one first on the PATH.")
endif()

function(_tautline_wrap_folder folder)
  get_property(targets DIRECTORY "${folder}" PROPERTY BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    get_property(type TARGET ${target} PROPERTY TYPE)
    if(type MATCHES "^(EXECUTABLE|(SHARED|MODULE|STATIC|OBJECT)_LIBRARY)$")
      foreach(language C CXX Fortran)
        set_property(TARGET ${target} PROPERTY ${language}_COMPILER_LAUNCHER tautline-cc)
      endforeach()
    endif()
    # Unlike LINKER_LAUNCHER, this reaches Fortran. A static library's rule runs ar, so not there.
    if(type MATCHES "^(EXECUTABLE|(SHARED|MODULE)_LIBRARY)$")
      set_property(TARGET ${target} PROPERTY RULE_LAUNCH_LINK tautline-cc)
    endif()
  endforeach()

  get_property(subfolders DIRECTORY "${folder}" PROPERTY SUBDIRECTORIES)
  foreach(subfolder IN LISTS subfolders)
    _tautline_wrap_folder("${subfolder}")
  endforeach()
endfunction()

cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL _tautline_wrap_folder "${CMAKE_SOURCE_DIR}")
