// Three matt spheres on the ground under a sky with a small sun. Each run adds one sample to the running means.
struct Pixel { color: vec4f, albedo: vec4f, normal: vec4f }

@group(0) @binding(0) var<storage, read_write> film: array<Pixel>;
@group(0) @binding(1) var<uniform> frame: vec4u;  // width, height, samples so far

const SPHERES = array(vec4f(0, -1001, 0, 1000), vec4f(-2.1, 0, 0, 1), vec4f(0, 0, 0.6, 1), vec4f(2.1, 0, 0, 1));
const ALBEDOS = array(vec3f(0.7), vec3f(0.8, 0.2, 0.15), vec3f(0.85, 0.7, 0.2), vec3f(0.15, 0.35, 0.8));

var<private> state: u32;

fn random() -> f32 {
  state += 0x9e3779b9u;
  var bits = (state ^ (state >> 16u)) * 0x85ebca6bu;
  bits = (bits ^ (bits >> 13u)) * 0xc2b2ae35u;
  return f32(bits >> 8u) / 16777216.0;
}

fn random_direction() -> vec3f {
  let height = 2 * random() - 1;
  let angle = 6.2831853 * random();
  return vec3f(sqrt(1 - height * height) * vec2f(cos(angle), sin(angle)), height);
}

fn sky(direction: vec3f) -> vec3f {
  let sun = f32(dot(direction, normalize(vec3f(-1, 1.3, -0.6))) > 0.93);
  return vec3f(0.3, 0.4, 0.6) + sun * vec3f(6, 5, 4);
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if (any(id.xy >= frame.xy)) { return; }
  let index = id.y * frame.x + id.x;
  state = index * 0x2c1b3c6du + frame.z * 0x297a2d39u;
  let screen = (vec2f(id.xy) + vec2f(random(), random()) - 0.5 * vec2f(frame.xy)) / f32(frame.y);
  var origin = vec3f(0, 1, -7);
  var direction = normalize(vec3f(screen.x, -screen.y - 0.2, 1.5));
  var carried = vec3f(1);
  var traced = Pixel(vec4f(0, 0, 0, 1), vec4f(min(sky(direction), vec3f(1)), 1), vec4f());
  var spheres = SPHERES;
  var albedos = ALBEDOS;
  for (var bounce = 0; bounce < 4; bounce++) {
    var nearest = 1e9;
    var hit = -1;
    for (var i = 0; i < 4; i++) {
      let offset = spheres[i].xyz - origin;
      let along = dot(offset, direction);
      let inside = spheres[i].w * spheres[i].w - dot(offset, offset) + along * along;
      let distance = along - sqrt(max(inside, 0.0));
      if (inside > 0 && distance > 0 && distance < nearest) { nearest = distance; hit = i; }
    }
    if (hit < 0) { traced.color = vec4f(carried * sky(direction), 1); break; }
    let normal = normalize(origin + nearest * direction - spheres[hit].xyz);
    if (bounce == 0) { traced.albedo = vec4f(albedos[hit], 1); traced.normal = vec4f(normal, 0); }
    carried *= albedos[hit];
    origin += nearest * direction + 0.003 * normal;
    direction = normalize(normal + random_direction());
  }
  let weight = 1 / f32(frame.z + 1);
  let old = film[index];
  film[index] = Pixel(
    old.color + (traced.color - old.color) * weight,
    old.albedo + (traced.albedo - old.albedo) * weight,
    old.normal + (traced.normal - old.normal) * weight,
  );
}
