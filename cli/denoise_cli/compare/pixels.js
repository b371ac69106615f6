// This file turns packed images into floats, and floats into display levels. It runs in the page and in its workers.
"use strict";

function bytesOf(base64) {
  if (Uint8Array.fromBase64) return Uint8Array.fromBase64(base64);
  const text = atob(base64),
    bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

/** Returns a Float32Array for each channel. packing.py describes the format. */
async function unpack({ width, height, channels, bits, text }) {
  const size = width * height,
    depth = Math.ceil(bits / 8),
    bytes = new Uint8Array(size * depth * channels);
  const inflater = new DecompressionStream("deflate"),
    writer = inflater.writable.getWriter();
  Promise.all([writer.write(bytesOf(text)), writer.close()]).catch(() => {}); // The reader gets the same error.
  const reader = inflater.readable.getReader();
  for (let at = 0, piece; (piece = (await reader.read()).value); at += piece.length) bytes.set(piece, at);
  const green = new Int32Array(size),
    planes = [];
  for (const [place, channel] of [1, 0, 2, 3].slice(0, channels).entries()) {
    const stored = bytes.subarray(place * depth * size, (place + 1) * depth * size);
    planes[channel] = new Float32Array(restored(stored, width, height, bits, green, channel).buffer);
  }
  return planes;
}

function restored(bytes, width, height, bits, green, channel) {
  const size = width * height,
    floats = new Int32Array(size),
    above = new Int32Array(width);
  const mask = (1 << bits) - 1,
    shift = 32 - bits,
    wide = bits > 16;
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0, code = 0; x < width; x++, at++) {
      const unsigned = bytes[at] | (bytes[size + at] << 8) | (wide ? bytes[2 * size + at] << 16 : 0);
      let difference = (unsigned >> 1) ^ -(unsigned & 1);
      if (channel === 1) green[at] = difference;
      else if (channel < 3) difference += green[at];
      above[x] = code = (((code + above[x]) >> 1) + difference) & mask;
      floats[at] = code << shift;
    }
  }
  return floats;
}

/** The plain view is a matrix, which holds the exposure too, and then a curve. */
function throughCurve([red, green, blue], matrix, gain, curve, levels) {
  const last = curve.length - 1,
    [a, b, c, d, e, f, g, h, i] = matrix.map((it) => it * gain * last);
  const level = (light) => curve[light > 0 ? (light < last ? (light + 0.5) | 0 : last) : 0];
  const finite = (value) => (value - value === 0 ? value : value > 0 ? 1e38 : 0);
  for (let at = 0; at < levels.length; at++) {
    const x = finite(red[at]),
      y = finite(green[at]),
      z = finite(blue[at]);
    levels[at] =
      level(a * x + b * y + c * z) |
      (level(d * x + e * y + f * z) << 8) |
      (level(g * x + h * y + i * z) << 16) |
      (255 << 24);
  }
}

/** Any other view is a cube, which is interpolated in tetrahedra. tables.py says where its nodes lie. */
function throughCube([red, green, blue], [cubeRed, cubeGreen, cubeBlue], gain, { side, stepsPerStop, offset }, levels) {
  // The bits of a float rise evenly within each stop, as the nodes do.
  const float = Float32Array.of(offset),
    integer = new Int32Array(float.buffer),
    origin = integer[0];
  const cell = 2 ** 23 / stepsPerStop,
    shift = Math.log2(cell),
    top = (side - 1) * cell - 1,
    share = 1 / cell;
  const place = (light) => {
    float[0] = light > 0 ? light * gain + offset : offset;
    return Math.min(integer[0] - origin, top);
  };
  const level = (value) => (value > 0 ? (value < 1 ? (value * 255 + 0.5) | 0 : 255) : 0);
  const area = side * side,
    diagonal = area + side + 1,
    within = cell - 1;
  for (let at = 0; at < levels.length; at++) {
    const r = place(red[at]),
      g = place(green[at]),
      b = place(blue[at]),
      x = r & within,
      y = g & within,
      z = b & within;
    const most = Math.max(x, y, z),
      least = Math.min(x, y, z),
      middle = x + y + z - most - least;
    const p = (r >> shift) * area + (g >> shift) * side + (b >> shift),
      s = p + diagonal;
    const q = p + (x === most ? area : y === most ? side : 1),
      t = s - (z === least ? 1 : y === least ? side : area);
    const wp = 1 - most * share,
      wq = (most - middle) * share,
      wt = (middle - least) * share,
      ws = least * share;
    levels[at] =
      level(wp * cubeRed[p] + wq * cubeRed[q] + wt * cubeRed[t] + ws * cubeRed[s]) |
      (level(wp * cubeGreen[p] + wq * cubeGreen[q] + wt * cubeGreen[t] + ws * cubeGreen[s]) << 8) |
      (level(wp * cubeBlue[p] + wq * cubeBlue[q] + wt * cubeBlue[t] + ws * cubeBlue[s]) << 16) |
      (255 << 24);
  }
}

/** Returns RGBA bytes. One channel is shown as grey, and alpha as it is, with neither exposure nor view. */
function displayed(planes, cube, { matrix, gain }, channel, tables) {
  const levels = new Int32Array(planes[0].length),
    bytes = new Uint8ClampedArray(levels.buffer);
  if (channel === 3) {
    levels.fill(-1);
    const alpha = planes[3] ?? [];
    for (let at = 0; at < alpha.length; at++) bytes[4 * at] = bytes[4 * at + 1] = bytes[4 * at + 2] = alpha[at] * 255;
    return bytes;
  }
  const color = channel === null ? planes : Array(3).fill(planes[channel]);
  if (cube) throughCube(color, cube, gain, tables.cube, levels);
  else throughCurve(color, matrix, gain, tables.curve, levels);
  return bytes;
}

function subtract(a, b, gain) {
  for (let at = 0; at < a.length; at++) if ((at & 3) < 3) a[at] = Math.abs(a[at] - b[at]) * gain;
}

/** A worker makes a bitmap for each job. It keeps the last job's floats, so that a change of exposure is quick. */
function serve() {
  let kept = new Map();
  onmessage = async ({ data: { job, tables, texts } }) => {
    const earlier = kept,
      pictures = [];
    const floats = async (image) => {
      if (!kept.has(image.id))
        kept.set(image.id, earlier.get(image.id) ?? (await unpack({ ...image, text: texts[image.id] })));
      return kept.get(image.id);
    };
    kept = new Map();
    try {
      for (const side of job.sides)
        pictures.push(
          displayed(await floats(side.image), side.cube && (await floats(side.cube)), side, job.channel, tables),
        );
      if (pictures.length === 2) subtract(...pictures, job.gain);
      const bitmap = await createImageBitmap(new ImageData(pictures[0], job.sides[0].image.width));
      postMessage({ bitmap }, [bitmap]);
    } catch (error) {
      postMessage({ error: String(error) });
    }
  };
}
