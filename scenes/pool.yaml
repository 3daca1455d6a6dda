# A tiled swimming pool at noon.
camera:
  position: {0: [-3.3, 3.6, -1.15], 8: [-3.1, 5, -1.2]}
  look_at: {0: [-4.6, 9, -1.4], 8: [-4.7, 10.4, -1.45]}
  fov: 82
sun: {elevation: 58, azimuth: -35}
water: {type: pool}
surface:
  wind: {speed: 2.5, fetch: 200, shortest: 0.25}
floor: {kind: tiles, depth: 2.4, albedo: [0.62, 0.76, 0.82]}
objects:
  - {model: builtin:pool}
  - {model: builtin:ladder, position: [-6.25, 7.6, 0]}
  - {model: builtin:lane-rope, position: {0: [-3.75, 0, 0], 4: [-3.7, 0, -0.01], 8: [-3.75, 0, 0]}}
  - {model: builtin:lane-rope, position: {0: [-1.25, 0, -0.01], 4: [-1.3, 0, 0], 8: [-1.25, 0, -0.01]}}
  - {model: builtin:lane-rope, position: [1.25, 0, 0]}
  - {model: builtin:lane-rope, position: [3.75, 0, 0]}
