# What the wheel holds beside python/pngr: the module, the `pngr` command and the viewer's app. pyproject.toml starts here.
cmake_minimum_required(VERSION 3.25)
project(pngr_wheel LANGUAGES NONE)
cmake_path(GET PROJECT_SOURCE_DIR PARENT_PATH root)

set(PNGR_BUILD "" CACHE PATH "A finished build with PNGR_PYTHON, to pack without compiling")
set(PNGR_APP "${root}/js/dist/app" CACHE PATH "The viewer's app; it is built if it is not there")

if(NOT PNGR_BUILD)
  enable_language(C CXX ASM)
  set(PNGR_BUILD "${PROJECT_BINARY_DIR}/pngr")
  set(PNGR_PYTHON ON)
  add_subdirectory("${root}" "${PNGR_BUILD}" EXCLUDE_FROM_ALL)
  add_custom_target(compiled ALL DEPENDS pngr pngr_python)
endif()

if(NOT EXISTS "${PNGR_APP}/index.html")
  find_program(PNGR_EMCMAKE emcmake)
  if(PNGR_EMCMAKE)
    add_custom_target(app ALL COMMAND npm ci --no-audit --no-fund COMMAND npm run -s build
                      WORKING_DIRECTORY "${root}/js" USES_TERMINAL)
  else()
    message(WARNING "Emscripten is not on PATH, so this wheel will have no app for `pngr view`")
  endif()
endif()

install(DIRECTORY "${PNGR_BUILD}/python/pngr/" DESTINATION pngr USE_SOURCE_PERMISSIONS FILES_MATCHING PATTERN "*.so"
        PATTERN __pycache__ EXCLUDE)
install(PROGRAMS "${PNGR_BUILD}/pngr" DESTINATION "${SKBUILD_SCRIPTS_DIR}")
install(DIRECTORY "${PNGR_APP}/" DESTINATION "${SKBUILD_DATA_DIR}/share/pngr/app" OPTIONAL)

# conda-forge's compiler records the environment's lib/, of which these files need nothing.
find_program(PNGR_STRIP strip REQUIRED)
install(CODE "
  file(GLOB module \"\${CMAKE_INSTALL_PREFIX}/pngr/*.so\")
  foreach(binary \${module} \"${SKBUILD_SCRIPTS_DIR}/pngr\")
    file(RPATH_REMOVE FILE \"\${binary}\")
    execute_process(COMMAND \"${PNGR_STRIP}\" \"\${binary}\" COMMAND_ERROR_IS_FATAL ANY)
  endforeach()")
