// A scene as JavaScript takes it: see js/src/viewer/scene.ts.
#pragma once
#include "scene/scene.h"
#include "wasm/reply.h"

namespace pngr::wasm {

// Writes its fields into the open object.
void write_scene(scene::Scene scene, Reply& reply);

}  // namespace pngr::wasm
