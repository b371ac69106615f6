"""How generated code finds a layer's rows, in the arena or in a thread's ring buffers."""

from .builder import POINTER, Kernel, Operand, Record, Value, vector
from .tables import CELL_BYTES, GROUP, MARGIN, Cursor, Job, Layer

LAYER_PARAMETERS = {"job": POINTER, "scratch": POINTER}
"""How the parameters of every function that works on a layer begin."""


class Tensor:
    """A layer as the function being emitted sees it."""

    def __init__(self, kernel: Kernel, index: Value) -> None:
        self.kernel = kernel
        job, self.scratch = kernel.arguments[:2]
        self.job = Record(Job, job)
        self.layer = Record(Layer, self.job.layers, index)
        self.cursor = Record(Cursor, self.scratch, index)

    def inside(self, y: Value) -> Value:
        return (y >= 0) & (y < self.layer.height)

    def cell(self, y: Value, x: Operand) -> Value:
        """The first group of a pixel. The address means nothing unless the row is `inside`."""
        layer = self.layer
        origin = (layer.shared > 0).choose(self.job.arena, self.scratch + self.cursor.left * -CELL_BYTES)
        row = y % layer.ring_rows * layer.groups * layer.group_bytes
        return origin + layer.offset_bytes + row + x * CELL_BYTES

    def run(self, y: Value, x: Operand, outside: Value) -> tuple[Value, Value]:
        """Where columns from `x` on lie, and the step between groups. A row outside is at `outside`."""
        inside = self.inside(y)
        return inside.choose(self.cell(y, x), outside), inside.choose(self.layer.group_bytes, 0)

    def clear_margins(self, top: Value, bottom: Value) -> None:
        """Zero the columns beside the window, which are the next convolution's padding."""
        k, layer, cursor = self.kernel, self.layer, self.cursor
        for touches, x in ((cursor.left <= 0, -MARGIN), (cursor.right >= layer.width, layer.width)):
            with k.when(touches), k.loop("y", top.max(0), bottom.min(layer.height)) as y:
                start = self.cell(y, x)
                with k.loop("group", 0, layer.groups) as group:
                    (start + group * layer.group_bytes).store(k.constant(0.0, vector(MARGIN * GROUP)))
