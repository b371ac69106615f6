// Zero the part of the border that adjoins a block of the result, in some of its planes.
fn clear_border(corner: vec2u, size: vec2u, first_plane: u32, planes: u32) {
  let extent = vec2u(step.result.width, step.result.height);
  let at_start = corner == vec2u();
  let at_end = corner + size >= extent;
  if (!any(at_start) && !any(at_end)) { return; }
  let first = select(corner + 1u, vec2u(), at_start);
  let stop = select(corner + size + 1u, extent + vec2u(5u, 2u), at_end);
  for (var y = first.y; y < stop.y; y++) {
    for (var x = first.x; x < stop.x; x++) {
      if (x > 0u && y > 0u && x <= extent.x && y <= extent.y) { continue; }
      for (var plane = first_plane; plane < first_plane + planes; plane++) {
        result[plane * step.result.plane + y * step.result.pitch + x] = $word();
      }
    }
  }
}
