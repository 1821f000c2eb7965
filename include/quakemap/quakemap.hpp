#pragma once

// Reading and geometry: text or a file to entities, faces and polygons. This needs the standard
// library alone, and nothing to link.

#include <quakemap/core/version.hpp>
#include <quakemap/face/parse_displacement.hpp>
#include <quakemap/face/parse_face.hpp>
#include <quakemap/face/parse_patch.hpp>
#include <quakemap/geometry/build.hpp>
#include <quakemap/geometry/tessellate.hpp>
#include <quakemap/map/geometry.hpp>
#include <quakemap/map/load.hpp>
#include <quakemap/map/measure.hpp>
#include <quakemap/map/parse.hpp>
#include <quakemap/parse/entity_reader.hpp>
