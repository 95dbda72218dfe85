# The `program` component: pngr, its man page, its completions and its licences. CPack makes a tarball of it.
include(GNUInstallDirs)

function(pngr_install_generated what folder name)
  set(file "${PROJECT_BINARY_DIR}/manual/${name}")
  install(CODE "
    file(MAKE_DIRECTORY \"${PROJECT_BINARY_DIR}/manual\")
    execute_process(COMMAND \"$<TARGET_FILE:pngr>\" generate ${what} -o \"${file}\" COMMAND_ERROR_IS_FATAL ANY)"
          COMPONENT program)
  install(FILES "${file}" DESTINATION "${folder}" COMPONENT program)
endfunction()

install(TARGETS pngr COMPONENT program)
if(NOT PNGR_HTTPLIB_LIBRARY AND NOT PNGR_SANITIZE)
  # conda-forge's compiler records the environment's lib/, of which the program needs nothing.
  install(CODE "
    set(folder \"${CMAKE_INSTALL_BINDIR}\")
    cmake_path(ABSOLUTE_PATH folder BASE_DIRECTORY \"\${CMAKE_INSTALL_PREFIX}\")
    file(RPATH_REMOVE FILE \"\$ENV{DESTDIR}\${folder}/pngr\")" COMPONENT program)
endif()
pngr_install_generated(man "${CMAKE_INSTALL_MANDIR}/man1" pngr.1)
pngr_install_generated(bash "${CMAKE_INSTALL_DATADIR}/bash-completion/completions" pngr)
pngr_install_generated(zsh "${CMAKE_INSTALL_DATADIR}/zsh/site-functions" _pngr)
pngr_install_generated(fish "${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d" pngr.fish)
install(FILES LICENSE NOTICES.md TYPE DOC COMPONENT program)
install(FILES examples/example.gbz examples/example.gff3 DESTINATION "${CMAKE_INSTALL_DATADIR}/pngr" COMPONENT program)
# The viewer's app, if `make js` has built it.
install(DIRECTORY js/dist/app DESTINATION share/pngr OPTIONAL COMPONENT program)

set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_FILE_NAME "pngr-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_INSTALL_CMAKE_PROJECTS "${PROJECT_BINARY_DIR};pngr;program;/")
set(CPACK_STRIP_FILES ON)
include(CPack)
