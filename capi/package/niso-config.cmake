# Defines niso::niso, the shared library, and niso::static.
if(TARGET niso::niso)
  return()
endif()

get_filename_component(_niso_prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)

add_library(niso::niso SHARED IMPORTED)
set_target_properties(niso::niso PROPERTIES
  IMPORTED_LOCATION "${_niso_prefix}/lib/libniso.so.0"
  IMPORTED_SONAME libniso.so.0
  INTERFACE_INCLUDE_DIRECTORIES "${_niso_prefix}/include"
  INTERFACE_LINK_LIBRARIES -pthread)

# A shared object that embeds the Go runtime must never be unloaded, nor export that runtime's symbols.
add_library(niso::static STATIC IMPORTED)
set_target_properties(niso::static PROPERTIES
  IMPORTED_LOCATION "${_niso_prefix}/lib/libniso.a"
  INTERFACE_INCLUDE_DIRECTORIES "${_niso_prefix}/include"
  INTERFACE_LINK_LIBRARIES -pthread
  INTERFACE_LINK_OPTIONS "-Wl,-z,nodelete,--exclude-libs,libniso.a")

unset(_niso_prefix)
