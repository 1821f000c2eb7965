#include "handles.hpp"

#include <quakemap/map/geometry.hpp>

using namespace quakemap;
using namespace quakemap::c;

struct qm_polyhedron { // NOLINT(readability-identifier-naming): the C header names it.
  Polyhedron solid;
};

qm_status qm_polyhedron_build(const qm_map* map, size_t brush, qm_polyhedron** polyhedron,
                              qm_diagnostics** diagnostics) {
  return create(map, polyhedron, diagnostics, [&]() -> qm_status {
    if (brush >= map->map.brushes().size()) return QM_OUT_OF_RANGE;
    return deliver(build_polyhedron(map->map.brushes()[brush]), map->file, polyhedron, diagnostics);
  });
}

void qm_polyhedron_free(qm_polyhedron* polyhedron) { delete polyhedron; }

qm_status qm_polyhedron_get_info(const qm_polyhedron* polyhedron, qm_polyhedron_info* out) {
  return get(polyhedron, out, [](const qm_polyhedron& p) {
    const Polyhedron& solid = p.solid;
    return qm_polyhedron_info{0,
                              as_array_of<qm_vec3>(solid.vertices().data()),
                              solid.vertices().size(),
                              solid.polygons().size(),
                              to_c(solid.bounds()),
                              solid.volume(),
                              solid.area()};
  });
}

qm_status qm_polyhedron_get_polygon(const qm_polyhedron* polyhedron, size_t polygon,
                                    qm_polygon* out) {
  return get(polyhedron, out, [=](const qm_polyhedron& p) -> std::optional<qm_polygon> {
    if (polygon >= p.solid.polygons().size()) return std::nullopt;
    const Polygon item = p.solid.polygons()[polygon];
    return qm_polygon{0, item.face(), item.indices().data(), item.size()};
  });
}
