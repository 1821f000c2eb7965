"""The C API through ctypes. Its arguments are the shared library and the Quake sample."""

import sys
from ctypes import (
    CDLL,
    Structure,
    byref,
    c_char_p,
    c_double,
    c_int32,
    c_size_t,
    c_uint32,
    c_void_p,
    sizeof,
    string_at,
)


class Sized(Structure):
    _fields_ = [("size", c_size_t)]

    def __init__(self):
        super().__init__(sizeof(self))


class String(Structure):
    _fields_ = [("data", c_void_p), ("length", c_size_t)]


class Vec3(Structure):
    _fields_ = [(axis, c_double) for axis in "xyz"]


class MapInfo(Sized):
    _fields_ = [
        ("dialect", c_char_p),
        ("game", c_char_p),
        ("entity_count", c_size_t),
        ("brush_count", c_size_t),
        ("patch_count", c_size_t),
    ]


class Trace(Sized):
    _fields_ = [
        ("fraction", c_double),
        ("position", Vec3),
        ("hit", c_int32),
        ("started_inside", c_int32),
        ("normal", Vec3),
        ("contents", c_uint32),
        ("model", c_size_t),
        ("hull", c_size_t),
        ("map_entity", c_size_t),
        ("brush", c_size_t),
        ("face", c_size_t),
        ("texture", String),
    ]


def expect(found, wanted):
    if found != wanted:
        sys.exit(f"expected {wanted!r} but found {found!r}")


qm = CDLL(sys.argv[1])
the_map, level, world = c_void_p(), c_void_p(), c_void_p()
expect(qm.qm_map_load(sys.argv[2].encode(), None, byref(the_map), None), 0)

info = MapInfo()
expect(qm.qm_map_get_info(the_map, byref(info)), 0)
expect((info.dialect, info.entity_count, info.brush_count), (b"quake", 3, 3))
value = String()
expect(qm.qm_map_find_value(the_map, c_size_t(1), b"classname", byref(value)), 0)
expect(string_at(value.data, value.length), b"func_door")
expect(qm.qm_map_find_value(the_map, c_size_t(3), b"classname", byref(value)), 3)
expect(qm.qm_map_get_info(None, byref(info)), 2)

expect(qm.qm_level_build(the_map, None, byref(level), None), 0)
expect(qm.qm_world_create(level, byref(world)), 0)
trace = Trace()
expect(qm.qm_world_trace_ray(world, Vec3(16, 68, 128), Vec3(16, 68, 0), 1, byref(trace)), 0)
expect((trace.hit, trace.fraction, trace.normal.z, trace.map_entity), (1, 0.5, 1, 1))

qm.qm_world_free(world)
qm.qm_level_free(level)
qm.qm_map_free(the_map)
