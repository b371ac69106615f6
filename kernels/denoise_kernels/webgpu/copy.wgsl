// Copies samples of 1, 2 or 4 bytes between strided images. Neighbours may share a word, hence the atomics.
struct Copy { size: vec3u, sample_bytes: u32, source_steps: vec3i, source_start: u32, target_steps: vec3i, target_start: u32 }

@group(0) @binding(0) var<uniform> copy: Copy;
@group(0) @binding(1) var<storage> source: array<u32>;
@group(0) @binding(2) var<storage, read_write> result: array<atomic<u32>>;

@compute @workgroup_size(16, 16)
fn main(@builtin(global_invocation_id) thread: vec3u) {
  if (any(thread.yx >= copy.size.xy)) { return; }
  let ones = 0xffffffffu >> (32u - 8u * copy.sample_bytes);
  for (var channel = 0u; channel < copy.size.z; channel++) {
    let place = vec3i(vec3u(thread.yx, channel));
    let origin = copy.source_start + bitcast<u32>(dot(place, copy.source_steps));
    let at = copy.target_start + bitcast<u32>(dot(place, copy.target_steps));
    let bits = (source[origin / 4u] >> (origin % 4u * 8u)) & ones;
    if (copy.sample_bytes == 4u) {
      atomicStore(&result[at / 4u], bits);
    } else {
      atomicAnd(&result[at / 4u], ~(ones << (at % 4u * 8u)));
      atomicOr(&result[at / 4u], bits << (at % 4u * 8u));
    }
  }
}
