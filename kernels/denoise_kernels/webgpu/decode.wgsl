@group(0) @binding(6) var<uniform> images: Images;
@group(0) @binding(7) var<storage> scale: f32;

$functions
fn decode(output: vec3f) -> vec3f {
  let linear = linearize(output);
  return stored(select(linear, vec3f((linear.x + linear.y + linear.z) / 3.0), images.result.channel_step == 0u));
}

fn pack_samples(pair: vec2f) -> u32 {
  if (images.result.sample_type == FLOAT16) { return pack_pair(clamp(pair, vec2f(-65504.0), vec2f(65504.0))); }
  return u32(pair.x) | (u32(pair.y) << 16u);
}

// Two pixels side by side fill whole words in every type. The result is packed RGB; 8 bits travel as 16.
fn store_pixels(pixel: vec2u, left: vec3f, right: vec3f) {
  let a = decode(left);
  let b = decode(right);
  let at = (pixel.y - step.first.y) * images.result.row_step + (pixel.x - step.first.x) * 3u;
  if (images.result.sample_type == FLOAT32) {
    for (var channel = 0u; channel < 3u; channel++) {
      result[at + channel] = bitcast<u32>(a[channel]);
      result[at + channel + 3u] = bitcast<u32>(b[channel]);
    }
  } else {
    result[at / 2u] = pack_samples(a.xy);
    result[at / 2u + 1u] = pack_samples(vec2f(a.z, b.x));
    result[at / 2u + 2u] = pack_samples(b.yz);
  }
}
