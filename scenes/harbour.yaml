# A murky harbour: piles under a pier, and a moored boat.
camera:
  position: {0: [0, -2.6, -1.9], 8: [0.2, -2.35, -1.85]}
  look_at: {0: [0.1, 2, -1.45], 8: [0.1, 2.2, -1.4]}
  fov: 88
sun: {elevation: 48, azimuth: -10}
water: {type: 1C, turbidity: 0.45}
surface:
  wind: {speed: 2.5, fetch: 500, shortest: 0.3}
floor: {kind: sand, depth: 3.1, albedo: [0.42, 0.38, 0.26], relief: 0.6}
look: {white_balance: 0.65, contrast: 1.2, shaft_contrast: 4, exposure: 0.2}
objects:
  - model: builtin:boat
    position: [3.3, 2.7, {0: 0, 2: -0.02, 4: 0.01, 6: -0.02, 8: 0}]
    rotation: [{0: -1.5, 3: 1.5, 6: -1.5, 8: 0.5}, 0, 30]
  - {model: builtin:chain, position: [3.2, 1.6, 0.1], rotation: [0, 0, 200], scale: 0.8}
  # The pier
  - {shape: box, position: [-2.6, 3, 1.2], size: [3.2, 16, 0.2], albedo: [0.3, 0.24, 0.16]}
  - {model: builtin:pile, position: [-1.35, -0.7, 0]}
  - {model: builtin:pile-1, position: [-1.25, 0.9, 0]}
  - {model: builtin:pile, position: [-1.2, 2.6, 0], rotation: [1, 0, 120]}
  - {model: builtin:pile-1, position: [-1.2, 4.4, 0], rotation: [0, 1, 200]}
  - {model: builtin:pile, position: [-1.2, 6.2, 0], rotation: [0, 0, 240]}
  - {model: builtin:pile-1, position: [-3.2, 0.8, 0], rotation: [0, 2, 90]}
  - {model: builtin:pile, position: [-3.2, 2.6, 0], rotation: [0, 0, 60]}
  - {model: builtin:pile-1, position: [-3.2, 4.4, 0], rotation: [0, 0, 300]}
  # The bed
  - {model: builtin:rock, position: [-1, -0.2, -3.1], scale: 0.8}
  - {model: builtin:rock, position: [1.9, 0.4, -3.1], rotation: [0, 0, 130], scale: 1.1}
  - {model: builtin:rock, position: [-0.4, 2.4, -3.1], rotation: [0, 0, 230], scale: 0.7}
  - {model: builtin:rubble, position: [0, 0.4, -3.1]}
  - {model: builtin:grass, position: [1.1, -0.3, -3.1]}
  - {model: builtin:grass, position: [0.9, 2, -3.1], scale: 1.2}
  - {model: builtin:kelp, position: [2, 0.3, -3], scale: 0.33}
  - model: builtin:school-4
    position: {0: [0.7, 0.3, -1.75], 8: [0.1, 0.8, -1.7]}
    rotation: [0, 0, 145]
    scale: 0.55
