// A tensor is planes of float16 channel pairs, one 32-bit word a pixel. Pixel (x, y) is word x + 1 of row y + 1,
// and a border of zeros, one word wide and four on the right, spares the convolutions all edge tests.
struct Tensor { width: u32, height: u32, pitch: u32, plane: u32 }

// One dispatch: the pixels from `first` up to `stop`, at the resolution of the convolution.
struct Step { first: vec2u, stop: vec2u, result: Tensor, source0: Tensor, source1: Tensor }

// An image in a buffer. Steps are in samples; a grey image has a channel step of zero.
struct View { sample_type: u32, row_step: u32, pixel_step: u32, channel_step: u32 }
// `corner` is where the window, or a band of the exposure, starts in the images. Beyond them is zero, or a mirror.
struct Images {
  size: vec2u, bins: vec2u, corner: vec2i, first_bin_row: u32, mirrored: u32, result: View, inputs: array<View, 3>
}

const FLOAT32 = 0u;
const FLOAT16 = 1u;
const UINT16 = 2u;

// pack2x16float truncates on AMD, which darkens the picture, so round to 10 bits first.
fn pack_pair(pair: vec2f) -> u32 {
  let rounded = bitcast<vec2f>((bitcast<vec2u>(pair) + 0x1000u) & vec2u(0xffffe000u));
  return pack2x16float(rounded);
}

// By its bits, since a compiler may assume that x == x.
fn nan_to_zero(x: vec3f) -> vec3f {
  let bits = bitcast<vec3u>(x);
  return bitcast<vec3f>(select(bits, vec3u(), (bits & vec3u(0x7fffffffu)) > vec3u(0x7f800000u)));
}
