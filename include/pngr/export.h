// Marks what the shared library exports.
#pragma once

#define PNGR_API [[gnu::visibility("default")]]
