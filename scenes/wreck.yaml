# A wooden wreck by lamplight at night, with marine snow.
camera:
  position: {0: [6.2, -4.6, -16.3], 8: [4.6, -5.2, -16.2]}
  look_at: {0: [2, 0, -16.5], 8: [1.4, 0, -16.6]}
  fov: 78
sun: {elevation: 60, azimuth: 130, irradiance: [0.1, 0.14, 0.2]} # The moon.
water: {type: IB}
floor: {depth: 18}
lamps:
  - {position: [-0.9, 0, 0.5], direction: [0.1, 1, -0.1], intensity: [14, 8, 6], angle: 75, softness: 0.9}
particles: {density: 25, size: 0.003}
objects:
  - {model: builtin:wreck, position: [0, 0, -18], rotation: [14, -3, 0]}
