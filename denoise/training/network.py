"""Our graph as a PyTorch module, whose weights go in and out as the tensors of a .tza file."""

import numpy as np
import torch
from torch.nn import functional

from denoise_kernels import pixels
from denoise_kernels.expressions import SAMPLE, evaluate
from denoise_kernels.graph import Conv, Network

from ..arrays.checks import Array
from ..models.modes import MODES

GUIDE_CENTRE, GUIDE_GAIN = 0.5, 3.0
OUTPUT_LEAK = 0.05
"""The last ReLU leaks, or an output that fell below zero would never learn again."""


class Trainable(torch.nn.Module):
    """It computes what the fused `network` does, but on inputs and outputs that are centred and stretched.

    Encoded light spans a tenth of the guides' range, which slows learning and wastes bfloat16's few digits. The
    change of variables is folded into the first and last weights, so a file shows nothing of it.
    """

    def __init__(self, network: Network, mode: str) -> None:
        super().__init__()
        self.graph, encoding = network.graph, MODES[mode].encoding
        source, *convs = self.graph.nodes
        self._convs = [conv for conv in convs if isinstance(conv, Conv)]
        guides = self.graph.shapes[source.name].channels - 3
        grey = (
            evaluate(encoding.encode(SAMPLE), np.array([pixels.MIDDLE_GREY], np.float32))[0]
            if encoding.unbounded
            else 0.5
        )
        self._centres = np.array([grey] * 3 + [GUIDE_CENTRE] * guides)
        self._gains = np.array([10 if encoding.unbounded else GUIDE_GAIN] * 3 + [GUIDE_GAIN] * guides)
        self.centres = torch.nn.Buffer(torch.tensor(self._centres, dtype=torch.float32)[:, None, None])
        self.gains = torch.nn.Buffer(torch.tensor(self._gains, dtype=torch.float32)[:, None, None])
        self.weights, self.biases = torch.nn.ParameterDict(), torch.nn.ParameterDict()
        """Weights are matrices, (out, row * column * in), as the optimiser wants them."""
        for conv in self._convs:
            weight, bias = (part.astype(np.float64) for part in network.parameters[conv.name])
            (centres, gains), (centre, gain) = self._input_terms(conv, weight.shape[1]), self._output_terms(conv)
            bias = (bias + np.einsum("oiyx,i->o", weight, centres) - centre) * gain
            matrix = (weight.transpose(0, 2, 3, 1) * gain / gains).reshape(len(bias), -1)
            self.weights[conv.name] = torch.tensor(matrix, dtype=torch.float32)
            self.biases[conv.name] = torch.tensor(bias, dtype=torch.float32)

    def randomize(self, seed: int) -> None:
        """Random weights, but for a path that hands the colour through the last three layers.

        A network that starts without one takes very long to learn to leave a converged picture alone.
        """
        generator = torch.Generator().manual_seed(seed)
        with torch.no_grad():
            for conv in self._convs:
                torch.nn.init.kaiming_normal_(self.weights[conv.name], generator=generator)
                self.biases[conv.name].zero_()
            floor = float(self._centres[0] * self._gains[0])  # lifted by this, black passes a ReLU
            for conv, lift in zip(self._convs[-3:], (floor, 0, -floor), strict=True):
                taps = self.weights[conv.name].view(conv.channels, 3, 3, -1)
                first = taps.shape[3] - len(self._gains) if len(conv.sources) > 1 else 0
                taps[:3] *= 0.05
                taps[3:, :, :, :3] *= 1 if first else 0.05
                taps[:3, 1, 1, first : first + 3] += torch.eye(3)
                self.biases[conv.name][:3] = lift

    def forward(self, inputs: torch.Tensor, dtype: torch.dtype = torch.float32, leak: float = 0) -> torch.Tensor:
        """From encoded (crop, channel, height, width) to the same, computing in `dtype`, with ReLUs that `leak`."""
        source = self.graph.nodes[0].name
        padded = (functional.pad(inputs, (1, 1, 1, 1)) - self.centres) * self.gains
        tensors = {source: padded.to(dtype, memory_format=torch.channels_last)}
        for conv in self._convs:
            is_padded = any(name == source for name, _ in conv.sources)
            parts = []
            for name, upsampled in conv.sources:
                part = functional.interpolate(tensors[name], scale_factor=2) if upsampled else tensors[name]
                parts.append(functional.pad(part, (1, 1, 1, 1)) if is_padded and name != source else part)
            weight = self.weights[conv.name].to(dtype).view(conv.channels, 3, 3, -1).permute(0, 3, 1, 2)
            joined = torch.cat(parts, 1) if len(parts) > 1 else parts[0]
            result = functional.conv2d(joined, weight, self.biases[conv.name].to(dtype), padding=int(not is_padded))
            if conv is not self._convs[-1]:
                tensors[conv.name] = functional.leaky_relu_(
                    functional.max_pool2d(result, 2) if conv.pooled else result, leak
                )
        return functional.leaky_relu(result.float().contiguous() / self.gains[0] + self.centres[0], OUTPUT_LEAK)

    def tensors(self) -> dict[str, Array]:
        """In float16, which every device of Open Image Denoise takes."""
        tensors: dict[str, Array] = {}
        for conv in self._convs:
            matrix, bias = (it[conv.name].detach().cpu().double().numpy() for it in (self.weights, self.biases))
            taps = matrix.reshape(conv.channels, 3, 3, -1)
            (centres, gains), (centre, gain) = self._input_terms(conv, taps.shape[3]), self._output_terms(conv)
            weight = np.ascontiguousarray((taps * gains / gain).transpose(0, 3, 1, 2), np.float16)
            bias = bias / gain + centre - np.einsum("oiyx,i->o", weight.astype(np.float64), centres)
            tensors |= {f"{conv.name}.weight": weight, f"{conv.name}.bias": bias.astype(np.float16)}
        return tensors

    def _input_terms(self, conv: Conv, channels: int) -> tuple[Array, Array]:
        """The centre and gain of each channel that it reads. The input comes last among a layer's sources."""
        centres, gains = np.zeros(channels), np.ones(channels)
        if conv.sources[-1].name == self.graph.nodes[0].name:
            centres[-len(self._centres) :], gains[-len(self._gains) :] = self._centres, self._gains
        return centres, gains

    def _output_terms(self, conv: Conv) -> tuple[float, float]:
        return (self._centres[0], self._gains[0]) if conv is self._convs[-1] else (0, 1)
