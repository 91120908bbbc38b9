# Settings that all of Brink's own targets share.

function(brink_warnings target)
  target_compile_options(${target} PRIVATE -Wall -Wextra
                                           $<$<BOOL:${BRINK_WARNINGS_AS_ERRORS}>:-Werror>)
  # In a unity build g++ takes each source file for a header, and warns of its private types.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
endfunction()

# Reading Kokkos's headers takes longer than compiling most files, so they go several at a time.
function(brink_compile_in_batches target)
  if(NOT DEFINED CMAKE_UNITY_BUILD)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 8)
  endif()
endfunction()

# One layer of the framework, as the static library brink_<name>.
function(brink_layer name)
  add_library(brink_${name} STATIC ${ARGN})
  target_compile_features(brink_${name} PUBLIC cxx_std_20)
  target_include_directories(
    brink_${name}
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/framework/include>
           $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
    PRIVATE ${PROJECT_SOURCE_DIR}/framework/src)
  target_link_libraries(brink_${name} PRIVATE fmt::fmt)
  set_target_properties(brink_${name} PROPERTIES EXPORT_NAME ${name})
  set_property(GLOBAL APPEND PROPERTY BRINK_LAYERS brink_${name})
  brink_warnings(brink_${name})
  brink_compile_in_batches(brink_${name})
endfunction()
