// Auto exposure. `measure_bins` gives a workgroup to each bin of a band of rows; `reduce_bins` then runs once.
$common
@group(0) @binding(0) var<uniform> images: Images;
@group(0) @binding(1) var<storage, read_write> bins: array<f32>;
@group(0) @binding(2) var<storage, read_write> survey: vec2f;  // the scale, and the brightest bin
var<workgroup> peaks: array<f32, 256>;
var<workgroup> partial: array<vec2f, 256>;

$functions
// The sum over the workgroup, in lane 0.
fn total(lane: u32, value: vec2f) -> vec2f {
  partial[lane] = value;
  for (var reach = 128u; reach > 0u; reach /= 2u) {
    workgroupBarrier();
    if (lane < reach) { partial[lane] += partial[lane + reach]; }
  }
  return partial[lane];
}

@compute @workgroup_size($bin, $bin)
fn measure_bins(
  @builtin(workgroup_id) group: vec3u,
  @builtin(local_invocation_id) local: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  let bin = group.xy + vec2u(0u, images.first_bin_row);
  let pixel = bin * images.size / images.bins + local.xy;
  var luminance = vec2f();
  if (all(pixel < (bin + 1u) * images.size / images.bins)) {
    luminance = vec2f(dot(metered(read_image0(pixel - vec2u(max(images.corner, vec2i())))), vec3f$luminance), 1.0);
  }
  let sum = total(lane, luminance);
  if (lane == 0u) { bins[bin.y * images.bins.x + bin.x] = sum.x / sum.y; }
}

@compute @workgroup_size(256)
fn reduce_bins(@builtin(local_invocation_index) lane: u32) {
  var logs = vec2f();
  var peak = 0.0;
  for (var bin = lane; bin < images.bins.x * images.bins.y; bin += 256u) {
    if (bins[bin] > $black) { logs += vec2f(log2(bins[bin]), 1.0); }
    peak = max(peak, bins[bin]);
  }
  peaks[lane] = peak;
  let sum = total(lane, logs);
  if (lane == 0u) {
    for (var other = 1u; other < 256u; other++) { peak = max(peak, peaks[other]); }
    survey = vec2f(select(1.0, $grey / exp2(sum.x / sum.y), sum.y > 0.0), peak);
  }
}
