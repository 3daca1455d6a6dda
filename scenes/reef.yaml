# A coral reef in the sun, with a school of snappers.
camera:
  position: {0: [0, -3.6, -2.4], 8: [0.3, -3.1, -2.38]}
  look_at: {0: [0, 1, -2.7], 8: [0.1, 1.5, -2.7]}
  fov: 80
sun: {elevation: 58, azimuth: -35}
water: {type: IA, turbidity: 15}
surface:
  wind: {shortest: 0.3}
floor: {kind: sand, depth: 3.6, albedo: [0.54, 0.44, 0.3]}
look: {white_balance: 0.95, saturation: 1.1, shaft_contrast: 5, exposure: 0.3}
objects:
  # Rocks
  - {model: builtin:reef-rock, position: [-2.1, -0.3, -3.5], scale: [1.1, 1.1, 1.35]}
  - {model: builtin:reef-rock, position: [-1.35, -1.25, -3.65], rotation: [0, 0, 100], scale: 0.68}
  - {model: builtin:reef-rock, position: [-2.9, 0.6, -3.3], rotation: [0, 0, 200], scale: 1.5}
  - {model: builtin:reef-rock, position: [-0.95, 0, -3.65], rotation: [0, 0, 50], scale: 0.5}
  - {model: builtin:reef-rock, position: [1.75, -1.25, -3.7], rotation: [0, 0, 260], scale: 0.66}
  - {model: builtin:reef-rock, position: [2.9, 0.9, -3.6], rotation: [0, 0, 140], scale: 1.1}
  - {model: builtin:reef-rock, position: [1.9, 2.4, -3.6], rotation: [0, 0, 30], scale: 0.8}
  - {model: builtin:reef-rock, position: [4.6, 3.2, -3.4], rotation: [0, 0, 300], scale: 1.6}
  - {model: builtin:reef-rock, position: [-2.2, 4.5, -3.6], rotation: [0, 0, 70], scale: 1.2}
  - {model: builtin:reef-rock, position: [1.3, 9.5, -3.8], rotation: [0, 0, 170], scale: 1.7}
  - {model: builtin:reef-rock, position: [-5.5, 8, -3.6], rotation: [0, 0, 220], scale: 2}
  - {model: builtin:reef-rock, position: [6, 10, -3.6], rotation: [0, 0, 20], scale: 2.2}
  # Corals and sponges
  - {model: builtin:fan-coral, position: [-1.21, -0.07, -2.66], rotation: [0, 0, 15], scale: 0.95}
  - {model: builtin:table-coral, position: [-2.55, 0.86, -2.03], rotation: [14, 6, 0]}
  - {model: builtin:staghorn-coral, position: [-2.61, -0.1, -1.97]}
  - {model: builtin:brain-coral, position: [1.07, -1.08, -3.61], scale: 0.8}
  - {model: builtin:sponge, position: [1.67, -1.12, -3.1], scale: 0.85}
  - {model: builtin:plate-coral, position: [-1.08, -1.66, -3.17], scale: 0.75}
  - {model: builtin:bush-coral, position: [1.39, -0.9, -3.2], scale: 0.8}
  - {model: builtin:fan-coral, position: [4.11, 2.02, -2.38], rotation: [0, 0, -20]}
  - {model: builtin:staghorn-coral-1, position: [2.15, 1.12, -2.78]}
  - {model: builtin:table-coral, position: [1.94, 2.54, -2.83], rotation: [8, 0, 0], scale: 1.2}
  - {model: builtin:sponge-2, position: [-0.82, -0.42, -3.32], scale: 0.7}
  - {model: builtin:mound-coral, position: [-1.81, 1.21, -2.45], rotation: [0, 0, 300], scale: 0.93}
  - {model: builtin:plate-coral, position: [1.4, -1.7, -3.43], rotation: [0, 0, 40], scale: 0.72}
  - {model: builtin:staghorn-coral, position: [2.52, 0.36, -2.69], rotation: [0, 0, 240], scale: 0.75}
  - {model: builtin:bush-coral, position: [2.85, 0.03, -3.11], rotation: [0, 0, 100], scale: 0.98}
  - {model: builtin:bush-coral, position: [2.02, 1.27, -3.27], rotation: [0, 0, 60], scale: 0.91}
  - {model: builtin:table-coral, position: [5.18, 8.29, -2.06], rotation: [0, 0, 70], scale: 1.1}
  - {model: builtin:bush-coral, position: [-1.85, -1.23, -2.75], rotation: [0, 0, 340], scale: 0.56}
  - {model: builtin:plate-coral, position: [-1.42, -1.24, -3.04], rotation: [0, 0, 330], scale: 0.66}
  - {model: builtin:mound-coral, position: [-0.83, -1.3, -3.25], rotation: [0, 0, 270], scale: 0.67}
  - {model: builtin:mound-coral-3, position: [-0.82, -1.51, -3.53], scale: 0.52}
  - {model: builtin:table-coral, position: [1.33, -1.32, -3.18], rotation: [0, 0, 240], scale: 0.48}
  - {model: builtin:staghorn-coral, position: [-1.37, 4.06, -2.73], rotation: [0, 0, 200], scale: 0.87}
  - {model: builtin:bush-coral-2, position: [-1.24, -0.62, -2.94], rotation: [0, 0, 60], scale: 0.77}
  - {model: builtin:table-coral, position: [3.27, 3.13, -2.29], rotation: [0, 0, 140], scale: 0.84}
  - {model: builtin:mound-coral-3, position: [4.11, 2.66, -1.9], rotation: [0, 0, 50], scale: 0.79}
  - {model: builtin:bush-coral-2, position: [1.74, -1.49, -3.11], rotation: [0, 0, 300], scale: 0.58}
  - {model: builtin:mound-coral, position: [-1.08, -0.3, -3.08], rotation: [0, 0, 180], scale: 0.74}
  - {model: builtin:bush-coral, position: [-1.7, -0.89, -2.48], rotation: [0, 0, 320], scale: 0.56}
  - {model: builtin:plate-coral, position: [4.67, 2.16, -2.1], scale: 1.12}
  - {model: builtin:bush-coral-1, position: [-1.49, -0.97, -2.81], rotation: [0, 0, 240], scale: 0.74}
  - {model: builtin:bush-coral-1, position: [1.26, 8.26, -2.63], rotation: [0, 0, 60], scale: 1.74}
  - {model: builtin:mound-coral, position: [2.56, 8.77, -3.27], rotation: [0, 0, 170], scale: 1.21}
  - {model: builtin:bush-coral-1, position: [-1.4, -0.32, -2.44], rotation: [0, 0, 160], scale: 1.02}
  - {model: builtin:bush-coral, position: [-1.53, -1.65, -3.3], rotation: [0, 0, 320], scale: 0.5}
  - {model: builtin:bush-coral, position: [-1.34, 3.85, -3.28], rotation: [0, 0, 280], scale: 1.27}
  - {model: builtin:bush-coral, position: [-2.39, 1.36, -2.1], rotation: [0, 0, 320], scale: 0.68}
  - {model: builtin:bush-coral-2, position: [2.54, -0.1, -3.14], rotation: [0, 0, 20], scale: 0.65}
  - {model: builtin:mound-coral, position: [1.93, 0.33, -3.22], rotation: [0, 0, 120], scale: 0.84}
  - {model: builtin:brain-coral, position: [3.23, 3.62, -2.77], rotation: [0, 0, 280], scale: 1.03}
  - {model: builtin:mound-coral-3, position: [3.61, 2.44, -2.2], rotation: [0, 0, 90], scale: 0.93}
  - {model: builtin:bush-coral, position: [-1.68, -0.56, -2.3], rotation: [0, 0, 250], scale: 0.62}
  - {model: builtin:bush-coral, position: [1.96, 8.29, -3.22], rotation: [0, 0, 220], scale: 1.71}
  - {model: builtin:staghorn-coral, position: [3.96, 3.37, -1.91], rotation: [0, 0, 50], scale: 0.83}
  - {model: builtin:mound-coral, position: [-0.84, 0.03, -3.18], rotation: [0, 0, 40], scale: 0.65}
  - {model: builtin:bush-coral-2, position: [2.3, 0.16, -3.39], rotation: [0, 0, 290], scale: 0.8}
  - {model: builtin:staghorn-coral, position: [-2.45, -0.66, -2.27], rotation: [0, 0, 230], scale: 0.61}
  - {model: builtin:staghorn-coral, position: [-2.52, 3.8, -2.77], rotation: [0, 0, 330], scale: 0.86}
  - {model: builtin:table-coral, position: [-1.9, 3.32, -3.52], rotation: [0, 0, 180], scale: 0.8}
  - {model: builtin:staghorn-coral, position: [5.01, 2.87, -1.83], scale: 1.07}
  - {model: builtin:bush-coral, position: [1.46, 2.13, -3.06], rotation: [0, 0, 240], scale: 0.84}
  - {model: builtin:mound-coral, position: [1.2, 1.97, -3.52], rotation: [0, 0, 320], scale: 0.69}
  - {model: builtin:mound-coral-3, position: [2.01, 1.83, -3.07], rotation: [0, 0, 310], scale: 0.85}
  - {model: builtin:bush-coral-1, position: [-1.75, -1.42, -3.14], rotation: [0, 0, 250], scale: 0.81}
  - {model: builtin:bush-coral, position: [3.1, 0.24, -2.85], rotation: [0, 0, 270], scale: 0.86}
  - {model: builtin:brain-coral, position: [2.51, 0.75, -2.58], rotation: [0, 0, 90], scale: 0.59}
  - {model: builtin:brain-coral, position: [-1.49, -0.78, -2.56], rotation: [0, 0, 340], scale: 0.45}
  - {model: builtin:brain-coral, position: [-2.19, -0.96, -2.37], rotation: [0, 0, 30], scale: 0.67}
  - {model: builtin:bush-coral, position: [1.5, 1.69, -3.58], rotation: [0, 0, 230], scale: 0.97}
  - {model: builtin:plate-coral, position: [3.6, 0.87, -2.71], rotation: [0, 0, 70], scale: 0.85}
  - {model: builtin:bush-coral, position: [1.86, 0.93, -3.46], rotation: [0, 0, 240], scale: 0.65}
  - {model: builtin:bush-coral, position: [-1.08, -1.13, -3.01], rotation: [0, 0, 100], scale: 0.59}
  - {model: builtin:mound-coral, position: [0.35, 8.02, -3.14], rotation: [0, 0, 300], scale: 1.04}
  # On the sand
  - {model: builtin:rubble, position: [-1.3, 0.2, -3.6]}
  - {model: builtin:rubble, position: [2.1, -0.2, -3.6], rotation: [0, 0, 90]}
  - {model: builtin:grass, position: [1.2, 0.9, -3.6], scale: 0.9}
  - {model: builtin:grass, position: [-0.8, 2.4, -3.6], rotation: [0, 0, 20]}
  # Fish
  - model: builtin:school
    position: {0: [0.89, 0.68, -1.86], 8: [-0.41, 0.78, -1.74]}
    rotation: [0, 0, {0: -170, 3: -159, 6: -168, 8: -161}]
    scale: 0.9
  - model: builtin:shoal-2
    position: {0: [-1.29, -0.83, -1.91], 8: [-1.04, -0.88, -1.86]}
    rotation: [0, 0, {0: -17, 3: -6, 6: -15, 8: -8}]
    scale: 0.85
  - model: builtin:fish-1
    position: {0: [0.25, -1.85, -2.72], 8: [-0.45, -1.6, -2.68]}
    rotation: [0, 0, {0: 154, 3: 165, 6: 156, 8: 163}]
    scale: 0.8
  - model: builtin:fish-1
    position: {0: [0.57, -1.49, -2.65], 8: [-0.13, -1.29, -2.65]}
    rotation: [0, 0, {0: 158, 3: 169, 6: 160, 8: 167}]
    scale: 0.75
  - model: builtin:fish-3
    position: {0: [-0.4, -0.74, -2.69], 8: [0.7, -0.44, -2.59]}
    rotation: [0, 0, {0: 9, 3: 20, 6: 11, 8: 18}]
    scale: 0.85
