# A murky harbour: piles under a pier, and a moored boat.
camera:
  position: {0: [0, -3.4, -2.3], 8: [0.7, -3, -2.2]}
  look_at: {0: [0.2, 2, -1.3], 8: [0.6, 2.4, -1.3]}
  fov: 84
sun: {elevation: 55, azimuth: 70}
water: {type: 1C}
surface: {wind: {speed: 2.5, fetch: 500}}
floor: {depth: 4.2, albedo: [0.36, 0.32, 0.22], kind: sand, relief: 0.6}
objects:
  - {model: builtin:boat, position: [2.6, 1.4, 0], rotation: [0, 0, 40]}
  - {model: builtin:pile, position: [-1.3, -1.4, 0]}
  - {model: builtin:pile-1, position: [-1.1, 0.6, 0]}
  - {model: builtin:pile, position: [-0.9, 2.6, 0]}
