// Turns the images into the network's input.
$common
@group(0) @binding(0) var<uniform> step: Step;
@group(0) @binding(1) var<storage, read_write> result: array<u32>;
@group(0) @binding(2) var<uniform> images: Images;
@group(0) @binding(3) var<storage> scale: f32;

$functions
fn shown(place: vec2i) -> vec2u {
  let folded = vec2u(max(place, -1 - place)) % (2u * images.size);
  return min(folded, 2u * images.size - 1u - folded);
}

fn median(a: vec3f, b: vec3f, c: vec3f) -> vec3f {
  return max(min(a, max(b, c)), min(b, c));
}

@compute @workgroup_size(16, 16)
fn main(@builtin(global_invocation_id) thread: vec3u) {
  let pixel = step.first + thread.xy;
  if (any(pixel >= step.stop)) { return; }
  var values: array<vec3f, 3>;
  let place = vec2i(pixel) + images.corner;
  let rim = (place == vec2i(-1)) | (place == vec2i(images.size));
  let along = select(vec2i(0), vec2i($rim_step), rim.yx);
  if (images.mirrored != 0u || all(place < vec2i(images.size))) {
$reads
  }
  let at = (pixel.y + 1u) * step.result.pitch + pixel.x + 1u;
$stores
  clear_border(pixel, vec2u(1u), 0u, ${pairs}u);
}
