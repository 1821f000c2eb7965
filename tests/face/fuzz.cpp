#include "support/fuzz.hpp"

#include <quakemap/face/parse_displacement.hpp>
#include <quakemap/face/parse_face.hpp>
#include <quakemap/face/parse_patch.hpp>

std::string check_input(std::string_view bytes) {
  using namespace quakemap;
  const auto face = parse_face(bytes);
  const auto patch = parse_patch({bytes});
  const auto displacement = parse_displacement({bytes});
  if (static_cast<bool>(face) == has_errors(face.diagnostics()) ||
      static_cast<bool>(patch) == has_errors(patch.diagnostics()) ||
      static_cast<bool>(displacement) == has_errors(displacement.diagnostics())) {
    return "errors and failure disagree";
  }
  if (patch && patch->grid.points.size() != patch->grid.width * patch->grid.height) {
    return "a patch has the wrong number of points";
  }
  if (face &&
      !detail::is_finite(dot(face->plane.normal, face->plane.normal) + face->plane.distance)) {
    return "a plane is not finite";
  }

  // The fast paths need room after the line, so padding switches them on.
  const auto padded = parse_face(std::string(bytes) + std::string(100, ' '));
  if (static_cast<bool>(padded) != static_cast<bool>(face)) return "padding changes the outcome";
  if (face && (padded->plane != face->plane || padded->texture != face->texture ||
               padded->flags != face->flags || padded->alignment.scale != face->alignment.scale)) {
    return "the fast and the general path disagree";
  }
  return {};
}
