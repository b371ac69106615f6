"""Prints an image program as a task that runs its plan, tile by tile, over some rows of the region."""

from functools import cache

from llvmlite import ir

from ..programs import ImageProgram
from .builder import FLOAT, INT, Kernel, Record, Value, vector
from .emit_maps import arithmetic
from .emit_tensors import LAYER_PARAMETERS
from .program_plan import RECOMPUTED, TILE_WIDTH, ProgramJob, Stage, plan_program
from .tables import Job, View
from .target import VectorSet

TILE_PARAMETERS = {**LAYER_PARAMETERS, "top": INT, "left": INT, "height": INT, "width": INT}


def emit_program(module: ir.Module, vectors: VectorSet, program: ImageProgram) -> None:
    """`run_program_task` finds its `ProgramJob` at the job's arena."""
    plan = plan_program(program)
    stages = [
        _emit_stage(Kernel(module, f"stage{number}", **TILE_PARAMETERS), vectors, program, stage)
        for number, stage in enumerate(plan.stages)
    ]
    k = Kernel(module, "run_program_task", **LAYER_PARAMETERS, task=INT)
    pointer, scratch, task = k.arguments
    job = Record(ProgramJob, Record(Job, pointer).arena)
    first = job.top + task * job.task_rows
    bottom = (first + job.task_rows).min(job.bottom)
    with k.loop("top", first, bottom, plan.tile_height) as top, k.loop("left", job.left, job.right, TILE_WIDTH) as left:
        tile = top, left, (bottom - top).min(plan.tile_height), (job.right - left).min(TILE_WIDTH)
        for stage in stages:
            k.call(stage, job.pointer, scratch, *tile)
        # Storing comes last, so that a program without reach may overwrite its inputs.
        for (image, channel), number in program.outputs:
            view, plane = Record(View, job.outputs, image).pointer, scratch + plan.planes[number]
            k.call_address(job.store_plane, view, k.constant(channel), *tile, plane, k.constant(plan.pitch_bytes))
    k.finish()


def _emit_stage(k: Kernel, vectors: VectorSet, program: ImageProgram, stage: Stage) -> Kernel:
    pointer, scratch, top, left, height, width = k.arguments
    plan, job, reach = plan_program(program), Record(ProgramJob, pointer), stage.reach
    top, height = top - reach.above, height + (reach.above + reach.below)
    left, width = left - reach.left, width + (reach.left + reach.right)
    corner = scratch + (-reach.above * plan.pitch_bytes - 4 * reach.left)

    operation, operands, detail = program.instructions[stage.instructions[0]]
    if operation in ("read", "gather"):
        plane, *coordinates = (corner + plan.planes[number] for number in (*stage.instructions, *operands))
        view, channel = Record(View, job.inputs, detail[0]).pointer, k.constant(detail[1])
        move = job.load_plane if operation == "read" else job.gather_plane
        k.call_address(move, view, channel, top, left, height, width, plane, k.constant(plan.pitch_bytes), *coordinates)
        return k.finish()

    lanes, floats, operations, parameters = vectors.lanes, vector(vectors.lanes), arithmetic(k, vectors), job.parameters
    with k.loop("y", 0, height) as y, k.loop("x", 0, width, lanes) as x:
        here = corner + y * plan.pitch_bytes + x * 4

        @cache
        def value(number: int) -> Value:
            operation, operands, detail = program.instructions[number]
            if number in plan.planes and number not in stage.instructions and operation not in RECOMPUTED:
                return (here + plan.planes[number]).load(floats)
            match operation:
                case "constant":
                    return k.constant(detail[0], floats)
                case "parameter":
                    return (parameters + 4 * int(detail[0])).load(FLOAT).splat(lanes)
                case "row":
                    return (top + y).apply("sitofp", FLOAT).splat(lanes)
                case "column":
                    steps = k.constant([float(lane) for lane in range(lanes)], floats)
                    return (left + x).apply("sitofp", FLOAT).splat(lanes) + steps
                case "shift":
                    offset: int = plan.planes[operands[0]] + detail[0] * plan.pitch_bytes + detail[1] * 4
                    return (here + offset).load(floats)
            return operations[operation](*map(value, operands))

        for number in stage.instructions:
            result = value(number)
            if number in plan.planes:
                (here + plan.planes[number]).store(result)
    return k.finish()
