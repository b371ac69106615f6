"""Plans how one tile of an image program runs: as loops over float32 planes in a thread's scratch memory."""

from collections import defaultdict
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from ..programs import ImageProgram, Reach
from .tables import GROUP, Address

TILE_WIDTH, TALLEST_TILE = 512, 32
CACHED_BYTES = 400_000
"""A tile is as tall as keeps its planes within this, which suits a core's second-level cache."""
LONGEST_STAGE = 64
"""Longer loops would compile in more than linear time, and spill more registers than Windows' stack allows."""
RECOMPUTED = "constant", "parameter", "row", "column", "shift"
"""These cost no more than a load, so each stage that needs one makes it again."""


class ProgramJob(NamedTuple):
    """What the tasks of one run share. A task is `task_rows` rows of the region."""

    inputs: Address
    outputs: Address
    """Tables of `View`."""
    parameters: Address
    top: int
    bottom: int
    left: int
    right: int
    task_rows: int
    load_plane: Address
    gather_plane: Address
    store_plane: Address


class Stage(NamedTuple):
    """One loop over the tile and this reach around it. A read or a gather is a stage by itself."""

    instructions: list[int]
    reach: Reach


class ProgramPlan(NamedTuple):
    stages: list[Stage]
    planes: dict[int, int]
    """For each instruction whose value outlives its stage, the offset of the tile's first pixel in the scratch."""
    pitch_bytes: int
    tile_height: int
    scratch_bytes: int


@lru_cache(256)
def plan_program(program: ImageProgram) -> ProgramPlan:
    stages = _stages(program)
    slots, reach = _slots(program, stages), program.reach
    left = -(-reach.left // GROUP) * GROUP
    pitch_bytes = 4 * (left + TILE_WIDTH + (reach.right // GROUP + 3) * GROUP)  # loops end on a whole vector
    count, margin = max(slots.values()) + 1, reach.above + reach.below
    height = min(max(CACHED_BYTES // (count * pitch_bytes) - margin, 2 * margin, 1), TALLEST_TILE)
    plane_bytes, corner = (height + margin) * pitch_bytes, reach.above * pitch_bytes + 4 * left
    planes = {number: slot * plane_bytes + corner for number, slot in slots.items()}
    return ProgramPlan(stages, planes, pitch_bytes, height, count * plane_bytes)


def _stages(program: ImageProgram) -> list[Stage]:
    """A shift or a gather needs its operands finished all around, so it starts a new level of stages."""
    instructions, reaches = program.instructions, program.reaches
    held = {number for _, number in program.outputs}
    held |= {it for operation, operands, _ in instructions if operation in ("shift", "gather") for it in operands}
    levels: list[int] = []
    for operation, operands, _ in instructions:
        levels.append(max((levels[it] for it in operands), default=0) + (operation in ("shift", "gather")))

    def place(number: int) -> tuple[int, int, Reach]:
        """Within a level, an operand reaches at least as far as its users, so this order keeps it before them."""
        return levels[number], -sum(reaches[number]), reaches[number]

    computed = [n for n, it in enumerate(instructions) if it.operation not in RECOMPUTED or n in held]
    stages = []
    for (*_, reach), group in groupby(sorted(computed, key=place), place):
        numbers = list(group)
        fetched = [n for n in numbers if instructions[n].operation in ("read", "gather")]
        rest = sorted({*numbers} - {*fetched})
        stages += [Stage([number], reach) for number in fetched]
        stages += [Stage(rest[at : at + LONGEST_STAGE], reach) for at in range(0, len(rest), LONGEST_STAGE)]
    return stages


def _slots(program: ImageProgram, stages: list[Stage]) -> dict[int, int]:
    """Numbers the planes, so that values which are not alive at the same time share one."""
    made_in = {number: index for index, stage in enumerate(stages) for number in stage.instructions}
    last_use: dict[int, int] = {}
    for number, index in made_in.items():
        for operand in program.instructions[number].operands:
            source = program.instructions[operand]
            for used in (operand, *source.operands) if source.operation == "shift" else (operand,):
                if made_in.get(used, index) != index:
                    last_use[used] = index
    last_use |= {number: len(stages) for _, number in program.outputs}
    slots: dict[int, int] = {}
    free: list[int] = []
    ending, count = defaultdict[int, list[int]](list), 0
    for index, stage in enumerate(stages):
        for number in filter(last_use.__contains__, stage.instructions):
            slots[number] = free.pop() if free else count
            count = max(count, slots[number] + 1)
            ending[last_use[number]].append(slots[number])
        free += ending[index]
    return slots
