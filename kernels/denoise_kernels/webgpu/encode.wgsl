// Turns the images into the network's input, with zeros where the window overhangs them.
$common
@group(0) @binding(0) var<uniform> step: Step;
@group(0) @binding(1) var<storage, read_write> result: array<u32>;
@group(0) @binding(2) var<uniform> images: Images;
@group(0) @binding(3) var<storage> scale: f32;

$functions
@compute @workgroup_size(16, 16)
fn main(@builtin(global_invocation_id) thread: vec3u) {
  let pixel = step.first + thread.xy;
  if (any(pixel >= step.stop)) { return; }
  var values: array<vec3f, 3>;
  if (all(pixel < images.size)) {
$reads
  }
  let at = (pixel.y + 1u) * step.result.pitch + pixel.x + 1u;
$stores
  clear_border(pixel, vec2u(1u), 0u, ${pairs}u);
}
