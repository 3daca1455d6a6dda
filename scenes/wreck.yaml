# A wooden wreck by lamplight at night, with marine snow.
camera:
  position: {0: [5.6, -5.6, -16.2], 8: [4, -5.9, -16.1]}
  look_at: {0: [1.2, 0, -16.4], 8: [0.7, 0, -16.5]}
  fov: 80
sun: {elevation: 55, azimuth: 130, irradiance: [0.04, 0.055, 0.08]} # Stands for the moon.
water: {type: IA, turbidity: 10}
floor: {kind: sand, depth: 18, albedo: [0.42, 0.34, 0.24]}
lamps:
  - {position: [-1, 0, 0.6], direction: [0.12, 1, -0.14], intensity: [24, 8, 6], angle: 70, softness: 0.9}
  # A diver's torch, behind the ribs.
  - type: spot
    mount: world
    position: [-1.6, 1.6, -15.2]
    direction: {0: [0.3, -1, -0.45], 4: [0.05, -1, -0.4], 8: [0.35, -1, -0.5]}
    intensity: [24, 16, 13]
    angle: 45
particles: {density: 25, size: 0.003}
look: {white_balance: 0.5, exposure: -1.25, contrast: 1.15}
objects:
  - {model: builtin:wreck, position: [0, 0, -18], rotation: [20, -3, 0]}
  - {model: builtin:chain, position: [3.9, -1.2, -15.9], rotation: [0, 0, -60], scale: 0.54}
  - {model: builtin:fan-coral, position: [3.3, -1.7, -16.1], rotation: [20, 0, 30], scale: 0.8}
  - {model: builtin:sponge-1, position: [2.2, -2.3, -18], scale: 1.3}
  - {model: builtin:sponge, position: [5.2, -1.3, -18], scale: 1.2}
  - {model: builtin:rock, position: [1.6, -3.3, -18], scale: 1.1}
  - {model: builtin:rock, position: [5.6, -0.9, -18], rotation: [0, 0, 100], scale: 1.3}
  - {model: builtin:fan-coral, position: [1.6, -3.3, -17.6], rotation: [0, 0, 50], scale: 0.9}
  - {model: builtin:rubble, position: [3.4, -2.4, -18]}
  - model: builtin:school
    position: {0: [1.4, -2.8, -15.5], 8: [-0.4, -3.2, -15.6]}
    rotation: [0, 0, 195]
    scale: 0.7
