@group(0) @binding($binding) var<storage> image$number: array<u32>;

// The stored numbers of a pixel, as floats.
fn read_image$number(pixel: vec2u) -> vec3f {
  let view = images.inputs[$number];
  let at = pixel.y * view.row_step + pixel.x * view.pixel_step + view.channel_step * vec3u(0u, 1u, 2u);
  let per_word_log2 = select(select(2u, 1u, view.sample_type <= UINT16), 0u, view.sample_type == FLOAT32);
  let word = at >> vec3u(per_word_log2);
  let words = vec3u(image$number[word.x], image$number[word.y], image$number[word.z]);
  if (view.sample_type == FLOAT32) { return bitcast<vec3f>(words); }
  let bits = 32u >> per_word_log2;
  let samples = (words >> ((at * bits) & vec3u(31u))) & vec3u((1u << bits) - 1u);
  if (view.sample_type != FLOAT16) { return vec3f(samples); }
  return vec3f(unpack2x16float(samples.x).x, unpack2x16float(samples.y).x, unpack2x16float(samples.z).x);
}
