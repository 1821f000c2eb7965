#!/usr/bin/env python3
"""Plays a map through quakemap's C API, and then edits it.

    play.py libquakemap_c.so IN.map OUT.map

A capsule runs forward from the player start for five seconds, and triggers open their doors. Where
it ends it shoots ahead, and a copy of the map gets a light there.
"""

import sys
from ctypes import CDLL, Structure, byref, sizeof, string_at
from ctypes import c_char_p, c_double, c_int32, c_size_t, c_uint32, c_void_p
from typing import Any

NONE = c_size_t(-1).value
TRIGGER = 64
FRAME = 1 / 60


def fields(**types: Any) -> list[tuple[str, Any]]:
    return list(types.items())


class Sized(Structure):
    """A struct that may grow. Fields that later releases add need not be declared."""

    _fields_ = fields(size=c_size_t)

    def __init__(self) -> None:
        super().__init__(sizeof(self))


class String(Structure):
    _fields_ = fields(data=c_void_p, length=c_size_t)

    def __str__(self) -> str:
        """Safe to print, whatever bytes the map has."""
        return repr(string_at(self.data, self.length))[2:-1]


class Vec3(Structure):
    _fields_ = fields(x=c_double, y=c_double, z=c_double)

    def plus(self, way: "Vec3", times: float) -> "Vec3":
        return Vec3(self.x + way.x * times, self.y + way.y * times, self.z + way.z * times)

    def __str__(self) -> str:
        return f"{round(self.x)} {round(self.y)} {round(self.z)}"


class Pose(Structure):
    _fields_ = fields(origin=Vec3, axes=Vec3 * 3)


class Shape(Structure):
    _fields_ = fields(low=Vec3, high=Vec3, radius=c_double)


class Body(Structure):
    _fields_ = fields(shape=Shape, position=Vec3, yaw=c_double, query=c_void_p)


class Overlap(Structure):
    _fields_ = fields(model=c_size_t, hull=c_size_t, entity=c_size_t, contents=c_uint32)


class Diagnostic(Sized):
    _fields_ = fields(code=c_char_p, message=c_char_p, report=c_char_p, is_error=c_int32)
    _fields_ += fields(line=c_uint32, column=c_uint32, entity_brush_face=c_size_t * 3)


class LevelInfo(Sized):
    _fields_ = fields(counts=c_size_t * 4, player_start=c_size_t)


class Entity(Sized):
    _fields_ = fields(map_entity=c_size_t, classname=String, pose=Pose, direction=Vec3)
    _fields_ += fields(model=c_size_t, link_count=c_size_t)


class Link(Sized):
    _fields_ = fields(key=String, name=String, targets=c_void_p, target_count=c_size_t)


class Trace(Sized):
    _fields_ = fields(fraction=c_double, position=Vec3, hit=c_int32, started_inside=c_int32)
    _fields_ += fields(normal=Vec3, contents=c_uint32, indices=c_size_t * 5, texture=String)


class Slide(Sized):
    _fields_ = fields(position=Vec3, velocity=Vec3, on_ground=c_int32, stuck=c_int32)
    _fields_ += fields(ground_normal=Vec3, ground_model=c_size_t, obstacle_model=c_size_t)


class Move(Sized):
    _fields_ = fields(moved=c_int32, body=c_size_t, blocker_model=c_size_t, blocker_normal=Vec3)


if len(sys.argv) != 4:
    sys.exit(__doc__)
qm = CDLL(sys.argv[1])


def call(name: str, *arguments: Any) -> None:
    """Without argtypes, ctypes would pass an index as an int, and refuse a float."""
    kinds = {int: c_size_t, float: c_double}
    status = qm[name](*(kinds[type(a)](a) if type(a) in kinds else a for a in arguments))
    if status != 0:
        sys.exit(f"{name} gave status {status}")


def call_and_report(name: str, *arguments: Any) -> None:
    """For the calls whose last argument takes diagnostics."""
    problems, problem = c_void_p(), Diagnostic()
    status = qm[name](*arguments, byref(problems))
    index = 0
    while qm.qm_diagnostics_get(problems, c_size_t(index), byref(problem)) == 0:
        sys.stderr.buffer.write(problem.report)
        index += 1
    qm.qm_diagnostics_free(problems)
    if status != 0:
        sys.exit(1)


def entity_of(level: c_void_p, index: int) -> Entity:
    entity = Entity()
    call("qm_level_get_entity", level, index, byref(entity))
    return entity


def doors_of(level: c_void_p, trigger: int) -> list[Entity]:
    link, targets = Link(), []
    for i in range(entity_of(level, trigger).link_count):
        call("qm_level_get_link", level, trigger, i, byref(link))
        if link.target_count > 0:
            targets += (c_size_t * link.target_count).from_address(link.targets)
    entities = (entity_of(level, target) for target in targets)
    return [e for e in entities if str(e.classname) == "func_door" and e.model != NONE]


def run(level: c_void_p, world: c_void_p, start: Entity) -> Vec3:
    player = Body(Shape(Vec3(0, 0, -8), Vec3(0, 0, 16), 16), start.pose.origin)
    slide, overlaps, count = Slide(), (Overlap * 256)(), c_size_t()
    opening: dict[int, tuple[Entity, int]] = {}  # Each door, and the frame at which it began.
    touched: set[int] = set()
    for frame in range(300):
        for door, began in opening.values():
            pose = Pose(door.pose.origin.plus(door.direction, min(2 * (frame - began), 128)))
            pose.axes = door.pose.axes
            call(
                "qm_world_move_model",
                world,
                door.model,
                byref(pose),
                byref(player),
                1,
                byref(Move()),
            )

        velocity = Vec3(0, 0, slide.velocity.z - 800 * FRAME).plus(start.direction, 320)
        shape = byref(player.shape)
        call(
            "qm_world_slide_shape",
            world,
            shape,
            player.position,
            velocity,
            FRAME,
            None,
            byref(slide),
        )
        player.position = slide.position

        call("qm_world_overlaps", world, shape, player.position, None, overlaps, 256, byref(count))
        for overlap in overlaps[: count.value]:
            if overlap.contents & TRIGGER and overlap.entity not in touched:
                touched.add(overlap.entity)
                print("touched", entity_of(level, overlap.entity).classname)
                for door in doors_of(level, overlap.entity):
                    opening.setdefault(door.model, (door, frame))
    return Vec3().plus(player.position, 1)


def add_light(the_map: c_void_p, origin: Vec3, path: str) -> None:
    edits, edited = c_void_p(), c_void_p()
    properties = (c_char_p * 4)(b"classname", b"light", b"origin", str(origin).encode())
    call("qm_edits_create", the_map, byref(edits))
    call("qm_edits_add_entity", edits, properties, 2, None, 0)
    call_and_report("qm_edits_apply", edits, byref(edited))
    call_and_report("qm_map_save", edited, path.encode(errors="surrogateescape"))
    qm.qm_map_free(edited)
    qm.qm_edits_free(edits)


def main(source: str, destination: str) -> None:
    the_map, level, world, info = c_void_p(), c_void_p(), c_void_p(), LevelInfo()
    call_and_report("qm_map_load", source.encode(errors="surrogateescape"), None, byref(the_map))
    call_and_report("qm_level_build", the_map, None, byref(level))
    call("qm_world_create", level, byref(world))
    call("qm_level_get_info", level, byref(info))
    if info.player_start == NONE:
        sys.exit("the map has no info_player_start")

    start, shot = entity_of(level, info.player_start), Trace()
    end = run(level, world, start)
    print("ran to", end)
    call(
        "qm_world_trace_shape", world, None, end, end.plus(start.direction, 4096), None, byref(shot)
    )
    print("shot", shot.texture if shot.hit else "nothing")
    add_light(the_map, end, destination)
    print("saved a light there")
    qm.qm_world_free(world)
    qm.qm_level_free(level)
    qm.qm_map_free(the_map)


main(sys.argv[2], sys.argv[3])
