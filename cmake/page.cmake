# Builds the viewer's page, and the WebAssembly for published pages, into the folder that the program takes in.
# It is done while configuring, since the list of the files is needed then. Whatever lacks its tool is left out.
set(page ${PROJECT_BINARY_DIR}/page)

find_program(NPM npm)
if(NOT NPM)
  message(WARNING "With no npm, view and publish are left out. The Debian packages are nodejs and npm.")
  return()
endif()
message(STATUS "Building the viewer's page")
set(web ${PROJECT_BINARY_DIR}/web)
file(COPY ${PROJECT_SOURCE_DIR}/web/ DESTINATION ${web} PATTERN node_modules EXCLUDE PATTERN dist EXCLUDE)
file(COPY ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION ${PROJECT_BINARY_DIR}) # The page carries it.
execute_process(COMMAND ${NPM} ci --include=dev --ignore-scripts --no-audit --no-fund --loglevel error
                WORKING_DIRECTORY ${web} COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${NPM} run --silent build -- --logLevel warn WORKING_DIRECTORY ${web} COMMAND_ERROR_IS_FATAL ANY)
file(REMOVE_RECURSE ${page})
file(COPY ${web}/dist/ DESTINATION ${page})

find_program(EMCMAKE emcmake)
if(NOT EMCMAKE)
  message(STATUS "With no Emscripten, publish is left out. The Debian package is emscripten.")
  return()
endif()
message(STATUS "Building the engine as WebAssembly")
set(wasm ${PROJECT_BINARY_DIR}/wasm)
cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
# Debian's Emscripten looks for its Node modules here only when told to.
set(with_modules ${CMAKE_COMMAND} -E env NODE_PATH=/usr/share/nodejs:$ENV{NODE_PATH})
execute_process(
  COMMAND ${with_modules} ${EMCMAKE} ${CMAKE_COMMAND} -S ${PROJECT_SOURCE_DIR} -B ${wasm} -G ${CMAKE_GENERATOR}
          -DCMAKE_MAKE_PROGRAM=${CMAKE_MAKE_PROGRAM} -DBOULEVARD_UNITY=target --log-level=WARNING COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${with_modules} ${CMAKE_COMMAND} --build ${wasm} --target engine --parallel ${cores}
                COMMAND_ERROR_IS_FATAL ANY)
file(COPY ${wasm}/engine.js ${wasm}/engine.wasm DESTINATION ${page})
