"""Holds the suggested range of every number in the scene to its promises, at random values."""

import random
from collections.abc import Iterator

import bpy
from crowdtune import labels, ranges, targets
from crowdtune.problem import Problem

ROUNDS = 5


def parts() -> Iterator[bpy.types.bpy_struct]:
    data = bpy.data
    for blocks in (data.objects, data.lights, data.cameras, data.materials, data.worlds):
        yield from blocks
    yield from data.objects["Cube"].modifiers
    yield from data.shape_keys[0].key_blocks
    yield from (data.scenes[0].eevee, data.scenes[0].view_settings, data.cameras[0].dof)
    for owner in (data.materials["Material"], data.worlds[0]):
        for node in owner.node_tree.nodes:
            yield from node.inputs


def tunable() -> Iterator[targets.Target]:
    for part in parts():
        for definition in part.bl_rna.properties:
            try:
                address = targets.locate(part, definition.identifier)
                target = targets.Target(address)
            except Problem:
                continue
            assert target.struct == part, address
            if target.has_range:
                yield target


def check(seed: int) -> int:
    """Returns how many numbers were checked."""
    generator = random.Random(seed)
    count = 0
    for target in tunable():
        least, most = ranges.traits_of(target).hard
        for index in range(target.size) or [-1]:
            count += 1
            original = target.get(index)
            for _ in range(ROUNDS):
                value, span = float(target.get(index)), ranges.suggest(target, index)
                case = (labels.label(target, index), value, span)
                assert span.low <= value <= span.high and span.low < span.high, case
                assert min(least, value) <= span.low and span.high <= max(most, value), case
                assert span.low > 0 or not span.is_log, case
                target.set(index, generator.choice([0, 1, -1]) * 10 ** generator.uniform(-3, 3))
            target.set(index, original)
    return count
